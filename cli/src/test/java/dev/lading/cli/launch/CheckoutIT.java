package dev.lading.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.sandbox.CommandResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When ./lading builds. A script stands in for Maven: it counts its calls, and packs a launcher that echoes. */
class CheckoutIT {
    @TempDir
    Path folder;

    private CommandResult sh(String script) {
        String setUp = """
                cd "$0" || exit
                export PATH="$0/tools:$PATH" JAVA_HOME="$1" LADING_AOT=off
                checkout='my checkout' root=$2
                """;
        return CommandResult.run(
                List.of(
                        "/bin/sh",
                        "-c",
                        setUp + script,
                        folder.toString(),
                        System.getProperty("java.home"),
                        System.getProperty("lading.root")),
                "");
    }

    private long builds() {
        return sh("cat builds").orThrow().lines().count();
    }

    @BeforeEach
    void makeCheckout() {
        sh("""
                mkdir -p tools packed/bin "$checkout/cli/src/main" "$checkout/cli/src/test" "$checkout/cli/target"
                cp -p "$root/lading" "$checkout" && cp -R "$root/cli/src/dist" "$checkout/cli/src"
                echo one >"$checkout/cli/src/main/source"
                printf '#!/bin/sh\\necho "ran $*"\\n' >packed/bin/lading
                cat >tools/mvn <<'END'
                #!/bin/sh
                echo built >>../builds
                if grep broken cli/src/main/source; then exit 1; fi
                tar -czf cli/target/lading.tar.gz -C .. packed
                END
                chmod +x tools/mvn packed/bin/lading
                """).orThrow();
    }

    @Test
    void buildsOnlyWhenASourceChangedAndKeepsStdoutForLading() {
        assertThat(sh("ln -s \"$checkout/lading\" link && ./link first").orThrow())
                .isEqualTo("ran first\n");
        sh("touch \"$checkout/cli/src/main/source\" \"$checkout/cli/src/test/new\" && ./link")
                .orThrow();
        assertThat(builds()).isEqualTo(1);

        sh("echo two >\"$checkout/cli/src/main/source\" && ./link").orThrow();
        sh("rm \"$checkout/cli/src/main/source\" && ./link").orThrow();
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void severalAtOnceShareOneBuildEvenAfterABuilderDied() {
        String output = sh("""
                        mkdir "$checkout/target" && ln -s "$(sh -c 'echo $$')" "$checkout/target/build.lock"
                        for name in a b c; do "$checkout/lading" $name & done
                        wait
                        """).orThrow();

        assertThat(output.lines()).containsExactlyInAnyOrder("ran a", "ran b", "ran c");
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aFailedBuildShowsWhyAndNeverRunsTheOldOne() {
        sh("\"$checkout/lading\" && echo broken >\"$checkout/cli/src/main/source\"")
                .orThrow();

        assertThat(sh("\"$checkout/lading\""))
                .isEqualTo(new CommandResult(1, "", "Building Lading...\nbroken\nlading: the build failed.\n"));
    }
}
