package dev.lading.sandbox.install;

import dev.lading.sandbox.controlplane.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Installed programs. Any number of processes may use one cache at once. */
public record Cache(Path root, List<Source> sources, Consumer<String> notices) {
    private static final String COMPLETE = ".complete";

    /** The folder with the program's executables, installed from the first source that has it. */
    public Path binariesOf(Program program) throws IOException, InterruptedException {
        Path prefix = root.resolve(program.name());
        if (!Files.exists(prefix.resolve(COMPLETE))) {
            Path lockFile = Files.createDirectories(root).resolve(program.name() + ".lock");
            // A file lock keeps other processes out, but not this one's other threads.
            synchronized (Cache.class) {
                try (var lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    if (!Files.exists(prefix.resolve(COMPLETE))) {
                        install(program, prefix);
                    }
                }
            }
        }
        return prefix.resolve("bin");
    }

    private void install(Program program, Path prefix) throws IOException, InterruptedException {
        notices.accept("Installing " + program.name() + " into " + prefix + " (once)");
        var failures = new ArrayList<String>();
        for (Source source : sources) {
            Workspace.deleteTree(prefix);
            try {
                source.install(program, prefix);
                Files.createFile(prefix.resolve(COMPLETE));
                return;
            } catch (IOException e) {
                failures.add(String.valueOf(e.getMessage()));
            }
        }
        Workspace.deleteTree(prefix);
        failures.add("Put " + String.join(", ", program.executables()) + " in one folder on PATH.");
        throw new IOException(String.join("\n", failures));
    }
}
