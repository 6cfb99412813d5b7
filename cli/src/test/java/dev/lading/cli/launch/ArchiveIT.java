package dev.lading.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout in a folder whose name has spaces. */
class ArchiveIT {
    private static final String VERSION = "lading \\d+\\.\\d+\\.\\d+\n";

    @TempDir
    Path folder;

    /** Runs a script in the temporary folder, with the launcher in $lading and a cache of its own. */
    private CommandResult sh(String script) {
        String setUp = """
                cd "$0" || exit
                lading="$0/my apps/bin/lading"
                export JAVA_HOME="$1" LADING_CACHE_DIR="$0/my cache" LADING_AOT=off
                unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS LADING_JAVA_OPTS
                """;
        return CommandResult.run(
                List.of("/bin/sh", "-c", setUp + script, folder.toString(), System.getProperty("java.home")), "");
    }

    private List<Path> startUpCaches() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("my cache/aot"))) {
            return files.filter(file -> file.toString().endsWith(".aot")).toList();
        }
    }

    private void fakeJdk(String name, String version) throws IOException {
        Path bin = Files.createDirectories(folder.resolve(name + "/bin"));
        Files.writeString(bin.resolveSibling("release"), "JAVA_VERSION=\"" + version + "\"\n");
        Files.writeString(bin.resolve("java"), "#!/bin/sh\nprintf '%s\\n' " + name + " $$ \"$@\"\n");
        assertThat(bin.resolve("java").toFile().setExecutable(true)).isTrue();
    }

    @BeforeEach
    void unpack() {
        sh("mkdir 'my apps' && tar -xzf '%s' -C 'my apps' --strip-components 1"
                        .formatted(System.getProperty("lading.archive")))
                .orThrow();
    }

    @Test
    void runsThroughAChainOfRelativeLinks() {
        assertThat(sh("mkdir a b && ln -s '../my apps/bin/lading' a/one && ln -s ../a/one b/two && b/two --version")
                        .orThrow())
                .matches(VERSION);
    }

    @Test
    void runsAsAKubectlPlugin() {
        assertThat(sh("PATH=\"$PWD/my apps/bin:$PATH\" '%s' lading --version".formatted(Programs.find("kubectl")))
                        .orThrow())
                .matches(VERSION);
    }

    @Test
    void passesOverAnOldJdkAndBecomesJavaWithItsArgumentsIntact() throws IOException {
        fakeJdk("old", "17.0.2");
        fakeJdk("new", "25");

        List<String> lines = sh("""
                        echo $$
                        JAVA_HOME="$PWD/old" PATH="$PWD/new/bin:$PATH" exec "$lading" 'two words' '*' ''
                        """).orThrow().lines().toList();

        assertThat(lines)
                .startsWith(lines.getFirst(), "new", lines.getFirst())
                .contains("-Dlading.home=" + folder.toRealPath().resolve("my apps"))
                .endsWith("two words", "*", "");
    }

    @Test
    void theUsersJvmFlagsWinOverOurs() {
        CommandResult result =
                sh("LADING_JAVA_OPTS='-XX:+UseG1GC -Xmx64m -XX:+PrintCommandLineFlags' \"$lading\" --version");

        assertThat(result.orThrow()).matches(VERSION);
        assertThat(result.stderr()).contains("+UseG1GC", "MaxHeapSize=" + (64 << 20));
    }

    @Test
    void worksSilentlyWhereNoCacheCanBeWritten() {
        CommandResult result = sh("touch 'my cache' && LADING_AOT= \"$lading\" --version");

        assertThat(result.orThrow()).matches(VERSION);
        assertThat(result.stderr()).isEmpty();
    }

    @Test
    @Tag("slow")
    void theStartUpCacheIsBuiltByItselfUsedAndReplacedWhenAJarChanges() throws IOException {
        assertThat(sh("LADING_AOT= \"$lading\" --version").orThrow()).matches(VERSION);
        await().atMost(Duration.ofMinutes(3)).until(() -> !startUpCaches().isEmpty());
        sh("LADING_AOT= \"$lading\" warm-up").orThrow(); // Waits for the builder to let go of its lock.
        Path first = startUpCaches().getFirst();

        // AOTMode=on makes the JVM refuse to start without a cache that fits.
        assertThat(sh("LADING_AOT= _JAVA_OPTIONS=-XX:AOTMode=on \"$lading\" --version")
                        .orThrow())
                .matches(VERSION);

        Files.delete(first);
        Files.writeString(first, "damaged");
        assertThat(sh("LADING_AOT= \"$lading\" --version").orThrow()).matches(VERSION);

        // One byte of a timestamp inside the jar, whose size and date stay as they were.
        sh("""
                jar='my apps/lib/lading.jar' && touch -r "$jar" date
                printf x | dd of="$jar" bs=1 seek=10 conv=notrunc && touch -r date "$jar"
                LADING_AOT= "$lading" warm-up
                """).orThrow();
        assertThat(startUpCaches()).hasSize(1).doesNotContain(first);
    }
}
