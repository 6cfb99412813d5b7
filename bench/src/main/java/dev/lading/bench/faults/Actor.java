package dev.lading.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.sandbox.CommandResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One Lading process, under a user of its own. */
final class Actor {
    static final Duration LEASE = Duration.ofSeconds(2);

    private static final int SHOWN_OUTPUT = 700;

    private final Stage stage;
    private final String name;
    private final Path tokenFile;
    private final Path stdout;
    private final Path stderr;
    private final Process process;

    Actor(Release release, String server, List<String> arguments) {
        this.stage = release.stage();
        this.name = release.newActor();
        this.tokenFile = release.folder().resolve(name + ".token");
        this.stdout = release.folder().resolve(name + ".out");
        this.stderr = release.folder().resolve(name + ".err");
        try {
            Files.writeString(tokenFile, stage.hire(name));
            Path kubeconfig = stage.sandbox().writeKubeconfig(server, "none");
            Files.writeString(
                    kubeconfig, Files.readString(kubeconfig).replace("token: none", "tokenFile: " + tokenFile));
            List<String> command = new ArrayList<>(List.of(stage.launcher().toString()));
            command.addAll(arguments);
            command.addAll(List.of("--kubeconfig=" + kubeconfig, "--name=" + release.name()));
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(stdout.toFile()).redirectError(stderr.toFile());
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            this.process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String name() {
        return name;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    int exitCode() {
        Patience.require(name + " to end", () -> !process.isAlive());
        return process.exitValue();
    }

    /** {@code kill -9}. The launcher has replaced itself with the JVM, so that is what dies. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void terminate() {
        process.destroy();
    }

    /** @throws IllegalStateException if the process ends first, or the wait is too long */
    void awaitWhileAlive(String what, BooleanSupplier done) {
        if (!Patience.until(Patience.LIMIT, () -> done.getAsBoolean() || !isAlive()) || !isAlive()) {
            throw new IllegalStateException("waited in vain for " + what + ", and " + name + " said: " + lastWords());
        }
    }

    String lastWords() {
        String output = output();
        return output.substring(Math.max(0, output.length() - SHOWN_OUTPUT));
    }

    void freeze() {
        signal("STOP");
    }

    void thaw() {
        signal("CONT");
    }

    /** Replaces its token, and returns once the server refuses the old one. */
    void rotateCredential() {
        try {
            String old = Files.readString(tokenFile);
            stage.dismiss(name);
            Files.writeString(tokenFile, stage.hire(name));
            Patience.require("the old token to expire", () -> !stage.rest().accepts(old));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String stdout() {
        return read(stdout);
    }

    String output() {
        return read(stdout) + read(stderr);
    }

    private void signal(String signal) {
        CommandResult.run(List.of("sh", "-c", "kill -" + signal + " " + process.pid()), "")
                .orThrow();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
