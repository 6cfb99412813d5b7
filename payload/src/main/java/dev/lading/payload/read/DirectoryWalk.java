package dev.lading.payload.read;

import dev.lading.payload.Layout;
import dev.lading.payload.Limits;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Walks a directory for the names of a payload's files, following links and holding them to the limits. */
final class DirectoryWalk extends SimpleFileVisitor<Path> {
    private final Path root;
    private final boolean openShift;
    private final List<String> names = new ArrayList<>();
    private final Tally tally = new Tally();

    private DirectoryWalk(Path root) {
        this.root = root;
        this.openShift = Files.isDirectory(root.resolve(PayloadFiles.RELEASE));
    }

    static List<String> names(Path directory) {
        DirectoryWalk walk = new DirectoryWalk(directory);
        try {
            Files.walkFileTree(directory, Set.of(FileVisitOption.FOLLOW_LINKS), Limits.DEPTH, walk);
        } catch (IOException e) {
            throw ReadErrors.of(directory.toString(), e);
        }
        if (walk.openShift && PayloadFiles.layout(walk.names) == Layout.PLAIN) {
            throw ReadErrors.of(
                    directory.resolve(PayloadFiles.RELEASE).toString(),
                    "marks the OpenShift layout, but holds no manifest",
                    "Copy the release again, or remove the folder");
        }
        return walk.names;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        tally.entry(root.toString());
        return ignored(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String name = name(file);
        tally.entry(root.toString());
        if (PayloadFiles.wanted(name) && (!openShift || PayloadFiles.inOpenShiftLayout(name))) {
            if (!attributes.isRegularFile()) {
                throw ReadErrors.of(
                        name, attributes.isSymbolicLink() ? "is a link to nothing" : "is not a regular file", "");
            }
            tally.file(name, attributes.size());
            names.add(name);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
        if (ignored(file)) {
            return FileVisitResult.CONTINUE;
        }
        throw ReadErrors.of(file.toString(), failure);
    }

    private boolean ignored(Path folder) {
        String name = name(folder);
        return !name.isEmpty()
                && (PayloadFiles.baseName(name).startsWith(".")
                        || (openShift && !PayloadFiles.inOpenShiftLayout(name + "/")));
    }

    private String name(Path file) {
        return root.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
    }
}
