package dev.lading.sandbox;

import static dev.lading.sandbox.SandboxException.attempt;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.sandbox.controlplane.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A sandbox that outlives the command that started it, in a JVM of its own. Its folder is its name. */
public final class DetachedSandbox {
    // Leaves the terminal's session where it can, so that neither Ctrl-C nor a hang-up reaches it.
    private static final String DETACH = "trap '' HUP INT; exec $(command -v setsid) \"$@\" </dev/null";

    private static final int ERASE_TRIES = 100;

    private DetachedSandbox() {}

    /** Used when the options name no folder. */
    public static Path defaultDirectory() {
        return Programs.cacheFolder(System.getenv()).resolve("sandbox");
    }

    /** Starts one, and returns its administrator's kubeconfig when it is ready. */
    public static Path up(SandboxOptions options) {
        Path directory = Objects.requireNonNullElseGet(options.directory(), DetachedSandbox::defaultDirectory)
                .toAbsolutePath();
        if (isUp(directory)) {
            throw new SandboxException("A sandbox is already up, with the kubeconfig " + kubeconfigIn(directory));
        }
        Programs.controlPlane(options.kubernetesVersion()); // Any install happens here, where its notice is seen.
        return attempt("start the sandbox", () -> {
            try (var output = launch(options, directory).inputReader(UTF_8)) {
                var complaints = new ArrayList<String>();
                for (String line = output.readLine(); line != null; line = output.readLine()) {
                    if (line.equals(Keeper.READY)) {
                        return kubeconfigIn(directory);
                    }
                    complaints.add(line);
                }
                throw new SandboxException(
                        complaints.isEmpty() ? "The sandbox was stopped as it started" : String.join("\n", complaints));
            }
        });
    }

    public static boolean isUp(Path directory) {
        return attempt("look for a sandbox in " + directory, () -> keeper(directory))
                .isPresent();
    }

    public static Path kubeconfigIn(Path directory) {
        return directory.resolve(Sandbox.KUBECONFIG);
    }

    /** Ends it and deletes its cluster, keys and logs. Returns false if none was up; what one left behind goes too. */
    public static boolean down(Path directory) {
        return attempt("stop the sandbox", () -> {
            Optional<ProcessHandle> keeper = keeper(directory);
            if (keeper.isEmpty()) {
                Workspace.erase(directory);
                return false;
            }
            List<ProcessHandle> all =
                    Stream.concat(keeper.stream(), keeper.get().children()).toList();
            all.forEach(ProcessHandle::destroyForcibly);
            // An ended process loses its command at once, even where no init process collects it.
            while (all.stream().anyMatch(process -> process.info().command().isPresent())) {
                Thread.sleep(20);
            }
            // Its lock goes a moment later.
            for (int tries = 0; tries < ERASE_TRIES && !Workspace.erase(directory); tries++) {
                Thread.sleep(20);
            }
            return true;
        });
    }

    /** A process id alone may have been reused, so the process must also be this folder's keeper. */
    private static Optional<ProcessHandle> keeper(Path directory) throws IOException {
        Path file = directory.resolve(Keeper.PID_FILE);
        String pid = Files.exists(file) ? Files.readString(file).strip() : "";
        if (!pid.matches("\\d{1,10}")) {
            return Optional.empty();
        }
        List<String> marks =
                List.of(Keeper.class.getName(), directory.toRealPath().toString());
        return ProcessHandle.of(Long.parseLong(pid))
                .filter(process -> List.of(process.info().arguments().orElse(new String[0]))
                        .containsAll(marks));
    }

    private static Process launch(SandboxOptions options, Path directory) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "lading-sandbox", java));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms16m", Keeper.class.getName()));
        command.addAll(
                Keeper.arguments(options, Files.createDirectories(directory).toRealPath()));
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder.start();
    }
}
