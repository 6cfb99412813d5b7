package dev.lading.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How a program ended, and what it printed. */
public record CommandResult(int exitCode, String stdout, String stderr) {

    /** Runs a program to its end. */
    public static CommandResult run(List<String> command, String stdin) {
        return SandboxException.attempt("run " + command.getFirst(), () -> {
            // Files, since pipes would each need a thread to keep the program from blocking.
            Path out = Files.createTempFile("lading", ".out");
            Path err = Files.createTempFile("lading", ".err");
            try {
                Process process = new ProcessBuilder(command)
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start();
                return new CommandResult(feedAndAwait(process, stdin), Files.readString(out), Files.readString(err));
            } finally {
                Files.delete(out);
                Files.delete(err);
            }
        });
    }

    private static int feedAndAwait(Process process, String stdin) throws InterruptedException {
        try (Writer input = process.outputWriter(UTF_8)) {
            input.write(stdin);
        } catch (IOException stoppedReading) {
            // Its exit code and stderr say why.
        }
        try {
            return process.waitFor();
        } finally {
            process.destroyForcibly();
        }
    }

    /** The output of a program that had to succeed. */
    public String orThrow() {
        if (exitCode != 0) {
            throw new SandboxException("The command exited with " + exitCode + ": " + stderr.strip());
        }
        return stdout;
    }
}
