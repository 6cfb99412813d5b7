package dev.lading.sandbox;

import static dev.lading.sandbox.Scene.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.sandbox.controlplane.Access;
import dev.lading.sandbox.controlplane.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifetimeTest {
    @TempDir
    Path folder;

    static final class Owner {
        private Owner() {}

        static void main(String[] arguments) throws IOException {
            var options = SandboxOptions.defaults().withControllerManager(false);
            if (arguments.length > 0) {
                System.out.println(DetachedSandbox.up(options.withDirectory(Path.of(arguments[0]))));
                return;
            }
            try (var sandbox = Sandbox.start(options)) {
                System.out.println(sandbox.directory());
                System.in.readAllBytes();
            }
        }
    }

    @Test
    void nothingSurvivesAKilledOwner() throws IOException {
        Process owner = new ProcessBuilder(Jvm.running(Owner.class)).start();
        Path directory = Path.of(owner.inputReader(UTF_8).readLine());
        List<ProcessHandle> started = owner.descendants().toList();
        assertThat(started)
                .anyMatch(process -> process.info().command().orElse("").endsWith("kube-apiserver"));

        owner.toHandle().destroyForcibly();

        eventually().until(() -> started.stream().noneMatch(LifetimeTest::isRunning));
        assertThat(directory).doesNotExist();
    }

    @Test
    void aDetachedSandboxOutlivesItsCommandUntilItIsTakenDown() throws IOException {
        try {
            String kubeconfig = CommandResult.run(Jvm.running(Owner.class, folder.toString()), "")
                    .orThrow()
                    .strip();
            var getNodes = List.of(Programs.find("kubectl").toString(), "--kubeconfig", kubeconfig, "get", "nodes");
            assertThat(CommandResult.run(getNodes, "").orThrow()).containsPattern("sandbox +Ready");
            var options = SandboxOptions.defaults().withDirectory(folder);
            assertThatThrownBy(() -> DetachedSandbox.up(options)).hasMessageContaining("already up");
            assertThatThrownBy(() -> Sandbox.start(options)).hasMessageContaining("another sandbox is running");
            long keeper = Long.parseLong(
                    Files.readString(folder.resolve(Keeper.PID_FILE)).strip());
            List<ProcessHandle> started =
                    ProcessHandle.of(keeper).orElseThrow().descendants().toList();

            assertThat(DetachedSandbox.down(folder)).isTrue();

            eventually().until(() -> started.stream().noneMatch(LifetimeTest::isRunning));
            assertThat(folder).isEmptyDirectory();
        } finally {
            assertThat(DetachedSandbox.down(folder)).isFalse();
        }
    }

    @Test
    void downClearsUpAfterASandboxThatDiedButKeepsTheUsersFiles() throws IOException {
        try (var workspace = Workspace.at(folder)) {
            new Access(workspace);
            workspace.write("my.kubeconfig", "");
            assertThat(DetachedSandbox.down(folder)).isFalse();
            assertThat(folder.resolve("serving.key")).exists();
        }

        assertThat(DetachedSandbox.down(folder)).isFalse();

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("my.kubeconfig", ".lading-sandbox");
    }

    @Test
    void whatAUserPutsThereAfterDownIsTheirsWhateverItsName() throws IOException {
        try (var workspace = Workspace.at(folder)) {
            workspace.write("notes.txt", "");
        }
        DetachedSandbox.down(folder);
        Path theirs = Files.writeString(folder.resolve("kubeconfig"), "mine");

        DetachedSandbox.down(folder);
        assertThatThrownBy(() -> Workspace.at(folder)).hasMessageContaining("not a sandbox's");
        assertThat(theirs).hasContent("mine");

        Files.delete(theirs);
        try (var workspace = Workspace.at(folder)) {
            workspace.write("kubeconfig", "the sandbox's");
        }
        DetachedSandbox.down(folder);
        assertThat(theirs).doesNotExist();
    }

    @Test
    void downLeavesAloneAProcessThatReusedTheKeepersId() throws IOException {
        Process bystander = new ProcessBuilder("cat").start();
        try {
            Files.writeString(folder.resolve(Keeper.PID_FILE), Long.toString(bystander.pid()));

            assertThat(DetachedSandbox.down(folder)).isFalse();
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void aFolderWithOtherFilesIsRefused() throws IOException {
        Path precious = Files.createDirectory(folder.resolve("etcd"));

        assertThatThrownBy(() -> DetachedSandbox.up(SandboxOptions.defaults().withDirectory(folder)))
                .isInstanceOf(SandboxException.class)
                .hasMessageContaining("name an empty folder");
        assertThat(precious).exists();
    }

    @Test
    void mistypedOptionsAreRefusedByName() {
        assertThatThrownBy(() -> SandboxOptions.defaults().withKubernetesVersion("latest"))
                .hasMessageContaining("looks like 1.34");
        assertThatThrownBy(() -> SandboxOptions.defaults().withStandInDefault("fail", "badly"))
                .hasMessageContainingAll("sandbox.lading.dev/fail", "image-pull");
    }

    @Test
    @Tag("slow")
    void theClusterAndItsStandInCarryOnAfterARestart() {
        try (var sandbox = Sandbox.start(SandboxOptions.defaults())) {
            var scene = Scene.in(sandbox);
            sandbox.stopControlPlane();
            assertThat(sandbox.kubectl("get", "--raw", "/readyz").stderr()).contains("refused");
            sandbox.startControlPlane();

            scene.kubectl("create", "deployment", "app", "--image=example.com/app");
            scene.waitFor("condition=Available", "deployment/app");
            assertThat(sandbox.audit()).anyMatch(entry -> entry.name().equals(scene.namespace()) && entry.isWrite());
        }
    }

    private static boolean isRunning(ProcessHandle process) {
        return process.info().command().isPresent();
    }
}
