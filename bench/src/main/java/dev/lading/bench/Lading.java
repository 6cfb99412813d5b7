package dev.lading.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Lading through its launcher. All trials share the JVM's start-up cache, and each has its own cache of parsed files.
 *
 * @param sharedCache the cache folder in which {@link #warmUp} builds the start-up cache
 * @param applyFlags more flags for every apply and plan
 */
record Lading(Path launcher, Path sharedCache, List<String> applyFlags) implements Contestant {
    static final String NAME = "lading";

    @Override
    public String name() {
        return NAME;
    }

    void warmUp(Shell shell) throws IOException, InterruptedException {
        Files.createDirectories(sharedCache.resolve("aot"));
        shell.run(environment(sharedCache), launcher, "warm-up").orFail();
    }

    /** The file with the payload's objects as one List. */
    Path render(Path payload, Shell shell) throws IOException, InterruptedException {
        return run(shell, List.of("render", payload, "-o", "json")).stdout();
    }

    static Path parsedFiles(Shell shell) {
        return shell.folder().resolve("lading/parsed");
    }

    @Override
    public void perform(Request request, Shell shell) throws IOException, InterruptedException {
        Path payload = request.release().path();
        String cluster = "--kubeconfig=" + request.kubeconfig();
        switch (request.action()) {
            case APPLY -> run(shell, List.of("apply", payload, "--no-wait", cluster), applyFlags);
            case APPLY_LEVELS -> run(shell, List.of("apply", payload, cluster), applyFlags);
            case PLAN -> run(shell, List.of("plan", payload, cluster), applyFlags);
            case STATUS -> run(shell, List.of("status", cluster));
            case VALIDATE -> run(shell, List.of("validate", payload));
            case RENDER -> render(payload, shell);
            case HELP -> run(shell, List.of("--help"));
        }
    }

    private Shell.Ended run(Shell shell, List<?> words) throws IOException, InterruptedException {
        return run(shell, words, List.of());
    }

    private Shell.Ended run(Shell shell, List<?> words, List<String> flags) throws IOException, InterruptedException {
        Path cache = shell.folder().resolve("lading");
        if (Files.notExists(cache)) {
            Files.createSymbolicLink(Files.createDirectory(cache).resolve("aot"), sharedCache.resolve("aot"));
        }
        return shell.run(environment(cache), launcher, words, flags).orFail();
    }

    private static Map<String, String> environment(Path cache) {
        return Map.of("LADING_CACHE_DIR", cache.toString(), "JAVA_HOME", System.getProperty("java.home"));
    }
}
