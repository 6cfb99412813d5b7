package dev.lading.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs commands under GNU time and adds up what they cost. Whatever happens between them is not counted. */
final class Shell {
    private static final Duration LIMIT = Duration.ofMinutes(30);
    // macOS has GNU time from Homebrew, under this name.
    private static final String TIME = System.getProperty("os.name").startsWith("Mac") ? "gtime" : "time";

    private final Path folder;
    private Usage usage = Usage.NONE;

    /** How a command ended. Its output is good until the next command runs. */
    record Ended(List<String> command, int exitCode, Path stdout, String stderr) {
        Ended orFail() {
            if (exitCode != 0) {
                throw new BenchFailure(String.join(" ", command) + " exited with " + exitCode + ":\n"
                        + stderr.substring(Math.max(0, stderr.length() - 4_000)));
            }
            return this;
        }
    }

    /** The programs keep their caches in this folder, so that they know only what ran there before. */
    Shell(Path folder) {
        this.folder = folder;
    }

    Path folder() {
        return folder;
    }

    Usage usage() {
        return usage;
    }

    Ended run(Map<String, String> environment, Object... words) throws IOException, InterruptedException {
        List<String> command = Stream.of(words)
                .flatMap(word -> word instanceof List<?> several ? several.stream() : Stream.of(word))
                .map(String::valueOf)
                .toList();
        Path report = folder.resolve("time");
        Path stdout = folder.resolve("stdout");
        Path stderr = folder.resolve("stderr");
        List<String> timed = new ArrayList<>(List.of(TIME, "--format=%U %S %M", "--output=" + report));
        timed.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(timed).redirectOutput(stdout.toFile()).redirectError(stderr.toFile());
        builder.environment().putAll(environment);

        long start = System.nanoTime();
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(LIMIT)) {
                throw new BenchFailure(String.join(" ", command) + " took over " + LIMIT.toMinutes() + " minutes");
            }
        } catch (BenchFailure | InterruptedException e) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            throw e;
        }
        double seconds = (System.nanoTime() - start) / 1e9;

        double[] figures = Stream.of(Files.readAllLines(report).getLast().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        usage = usage.plus(new Usage(seconds, figures[0] + figures[1], figures[2] / 1024));
        return new Ended(command, process.exitValue(), stdout, Files.readString(stderr));
    }
}
