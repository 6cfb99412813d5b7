package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Layout;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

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
        return FileList.narrow(inOrder(DirectoryWalk.names(directory)), Source.of(directory));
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

    static boolean inOpenShiftLayout(String name) {
        String folder = name.substring(0, name.lastIndexOf('/') + 1);
        return folder.equals(TEMPLATED) || folder.equals(RELEASE);
    }
}
