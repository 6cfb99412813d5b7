package dev.lading.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Programs;
import dev.lading.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive at work on a cluster, as real processes with real signals and pipes. */
@Tag("slow")
class InstalledArchiveIT {
    @TempDir
    Path folder;

    private CommandResult sh(String script) {
        String setUp = """
                cd "$0" && tar -xzf "$1" && mkdir elsewhere && cd elsewhere || exit
                home=$(echo "$0"/lading-*)
                export PATH="$home/bin:${2%/*}:$PATH" KUBECONFIG="$3" JAVA_HOME="$4" LADING_CACHE_DIR="$0/cache"
                """;
        return CommandResult.run(
                List.of(
                        "/bin/sh",
                        "-c",
                        setUp + script,
                        folder.toString(),
                        System.getProperty("lading.archive"),
                        Programs.find("kubectl").toString(),
                        Sandbox.shared().kubeconfig().toString(),
                        System.getProperty("java.home")),
                "");
    }

    @Test
    void installsASampleAsAKubectlPluginThoughItsReaderLeaves() {
        assertThat(sh("""
                        kubectl lading apply "$home/manifests-samples/1.0.0" --name acme | head -n 1
                        kubectl lading status --name acme
                        """).orThrow()).startsWith("Install of 1.0.0").contains("Completed 1.0.0");
    }

    @Test
    void sigtermRecordsTheRunAndReleasesTheLease() {
        CommandResult result = sh("""
                echo '{apiVersion: example.com/v1, kind: Unserved, metadata: {name: a}}' >a.yaml
                mkfifo lines
                lading apply a.yaml --name stopped --timeout 1m >lines &
                sed '/^waiting for/q' lines
                kill -TERM $!
                wait $!
                echo "exit $?"
                lading status --name stopped
                """);

        assertThat(result.orThrow()).contains("exit 1", "No writer holds the Lease");
        assertThat(result.stderr()).contains("Run the same command to resume");
    }
}
