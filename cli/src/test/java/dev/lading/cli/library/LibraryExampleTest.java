package dev.lading.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.cli.fixtures.Cli;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryExampleTest {
    @Test
    void theManualsExampleCompilesAndInstallsAPayload(@TempDir Path folder) throws IOException {
        String manual = Files.readString(Cli.ROOT.resolve("docs/library.md"));
        Path source = Files.writeString(
                folder.resolve("Install.java"), manual.replaceFirst("(?s).*?```java\n(.*?)```.*", "$1"));
        Path payload = Files.writeString(
                folder.resolve("a.yaml"), "{apiVersion: v1, kind: ConfigMap, metadata: {name: from-library}}");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        String printed = CommandResult.run(
                        List.of(
                                "env",
                                "KUBECONFIG=" + Sandbox.shared().kubeconfig(),
                                java,
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString(),
                                payload.toString()),
                        "")
                .orThrow();

        assertThat(printed).contains("create ConfigMap default/from-library", "COMPLETED");
    }
}
