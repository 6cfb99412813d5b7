package dev.lading.cli.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.cli.fixtures.Cli;
import dev.lading.sandbox.DetachedSandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LocalCommandsTest {
    @Test
    void theDemoTellsItsWholeStoryAndLeavesNothingRunning() {
        Cli demo = Cli.offline()
                .start("demo", "--ui")
                .awaitOutput("Completed 1.1.0")
                .awaitOutput("The page stays up");
        Path kubeconfig = Path.of(demo.out().strip().replaceFirst("(?s).*--kubeconfig ", ""));
        assertThat(kubeconfig).exists();

        assertThat(demo.interrupt().exits(0).out())
                .containsSubsequence(
                        "http://127.0.0.1:",
                        "Completed 1.0.0",
                        "cannot pull image",
                        "1.2.0 at level 50",
                        "Completed 1.2.1")
                .containsPattern("1.2.0 +Partial");
        assertThat(kubeconfig.getParent()).doesNotExist();
    }

    @Test
    void aSandboxIsUpUntilItIsTakenDown(@TempDir Path folder) {
        String kubeconfig = Cli.offline()
                .run("sandbox", "up", "--dir", folder.toString())
                .exits(0)
                .out()
                .strip();
        try {
            assertThat(Cli.offline()
                            .run("status", "--kubeconfig", kubeconfig)
                            .exits(1)
                            .err())
                    .contains("no release named");
        } finally {
            Cli.offline().run("sandbox", "down", "--dir", folder.toString()).exits(0);
        }
        assertThat(DetachedSandbox.isUp(folder)).isFalse();
        assertThat(folder).isEmptyDirectory();
    }
}
