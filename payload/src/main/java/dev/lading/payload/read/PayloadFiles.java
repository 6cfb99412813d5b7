package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Which files make up a payload, and in what order. Names are relative to its root and use {@code /}. */
public final class PayloadFiles {
    private static final String TEMPLATED = "manifests/";
    static final String RELEASE = "release-manifests/";
    static final String METADATA = "release-metadata";
    static final String IMAGES = "image-references";

    private static final Comparator<String> BYTEWISE =
            Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

    private PayloadFiles() {}

    /**
     * The files of a directory that the reader uses, in its order, following links.
     *
     * @throws PayloadException when a folder cannot be listed or the files are past a limit
     */
    public static List<String> list(Path directory) {
        Lister lister = new Lister(directory);
        try {
            Files.walkFileTree(directory, Set.of(FileVisitOption.FOLLOW_LINKS), Limits.DEPTH, lister);
        } catch (IOException e) {
            throw ReadErrors.of(directory.toString(), e);
        }
        if (lister.openShift && layout(lister.names) == Layout.PLAIN) {
            throw ReadErrors.of(
                    directory.resolve(RELEASE).toString(),
                    "marks the OpenShift layout, but holds no manifest",
                    "Copy the release again, or remove the folder");
        }
        return FileList.narrow(inOrder(lister.names), Source.of(directory));
    }

    /** Whether a file of this name can be part of a payload. Hidden files and folders are not. */
    public static boolean wanted(String name) {
        String base = baseName(name);
        return !("/" + name).contains("/.")
                && (isManifest(name) || base.equals(METADATA) || base.equals(IMAGES) || base.equals("Kustomization"));
    }

    static Layout layout(Collection<String> names) {
        return names.stream().anyMatch(name -> name.startsWith(RELEASE)) ? Layout.OPENSHIFT : Layout.PLAIN;
    }

    static List<String> inOrder(Collection<String> names) {
        boolean plain = layout(names) == Layout.PLAIN;
        return names.stream()
                .filter(name -> wanted(name) && (plain || inOpenShiftLayout(name)))
                .sorted(BYTEWISE)
                .toList();
    }

    /** The folders that every file lies in, as after {@code tar cf p.tar release/}; empty when there are none. */
    static String wrapper(Collection<String> names) {
        String first = names.stream().min(Comparator.naturalOrder()).orElse("");
        String last = names.stream().max(Comparator.naturalOrder()).orElse("");
        int length = 0;
        for (int end = first.indexOf('/') + 1; end > 0; end = first.indexOf('/', end) + 1) {
            if (!last.startsWith(first.substring(0, end)) || first.startsWith(RELEASE, length)) {
                break;
            }
            length = end;
        }
        return first.substring(0, length);
    }

    static boolean isManifest(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(".yaml") || lower.endsWith(".yml") || lower.endsWith(".json");
    }

    /** In the OpenShift layout. */
    static boolean isTemplate(String name) {
        return name.startsWith(TEMPLATED) && isManifest(name);
    }

    static String baseName(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    private static boolean inOpenShiftLayout(String name) {
        String folder = name.substring(0, name.lastIndexOf('/') + 1);
        return folder.equals(TEMPLATED) || folder.equals(RELEASE);
    }

    private static final class Lister extends SimpleFileVisitor<Path> {
        private final Path root;
        private final boolean openShift;
        private final List<String> names = new ArrayList<>();
        private final Tally tally = new Tally();

        Lister(Path root) {
            this.root = root;
            this.openShift = Files.isDirectory(root.resolve(RELEASE));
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
            if (wanted(name) && (!openShift || inOpenShiftLayout(name))) {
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
            return !name.isEmpty() && (baseName(name).startsWith(".") || (openShift && !inOpenShiftLayout(name + "/")));
        }

        private String name(Path file) {
            return root.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
        }
    }
}
