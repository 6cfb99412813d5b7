package dev.lading.sandbox.controlplane;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A process that cannot outlive this JVM, however the JVM ends. */
public record Child(String name, Process process, Path log) {
    // The kernel closes the JVM's end of stdin even after kill -9. `exec` keeps the handle on the program itself.
    private static final String TETHER = """
            exec 3<&0
            (trap '' HUP INT TERM; read -r _ <&3; kill -9 $$) >/dev/null 2>&1 &
            exec "$@" </dev/null 3<&-
            """;
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    static Child start(Path program, List<String> flags, Path directory, Map<String, String> environment)
            throws IOException {
        String name = program.getFileName().toString();
        Path log = directory.resolve(name + ".log");
        var command = new ArrayList<>(List.of("/bin/sh", "-c", TETHER, name, program.toString()));
        command.addAll(flags);
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        // An inherited HTTPS_PROXY or ETCD_* would change where these programs dial and listen.
        builder.environment().clear();
        builder.environment().putAll(environment);
        return new Child(name, builder.start(), log);
    }

    /** Returns once the condition holds; fails with the end of the log if the process ends first. */
    public void await(BooleanSupplier ready) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!ready.getAsBoolean()) {
            if (process.waitFor(Duration.ofMillis(50))) {
                throw new IOException(name + " exited with " + process.exitValue() + ":\n" + endOfLog());
            }
            if (Instant.now().isAfter(deadline)) {
                throw new IOException(name + " was not ready in " + START_LIMIT.toSeconds() + " s:\n" + endOfLog());
            }
        }
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    private String endOfLog() throws IOException {
        List<String> lines = Files.readAllLines(log);
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size()));
    }
}
