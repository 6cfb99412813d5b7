package dev.lading.payload.read;

import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.payload.decode.Document;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A kustomization at a payload's root that only lists files. It needs no rendering, and says which files count. */
final class FileList {
    private static final Set<String> FIELDS = Set.of("apiVersion", "kind", "resources");

    private FileList() {}

    /** Without such a kustomization, all the names: any other kind is refused when it is parsed. */
    static List<String> narrow(List<String> names, Source source) {
        List<String> found = names.stream()
                .filter(name -> !name.contains("/") && Renderers.isKustomization(name))
                .toList();
        Set<String> listed = found.size() == 1 ? listed(found.getFirst(), source) : Set.of();
        if (listed.isEmpty()
                || listed.contains(found.getFirst())
                || !Set.copyOf(names).containsAll(listed)) {
            return names;
        }
        return names.stream()
                .filter(name ->
                        listed.contains(name) || name.equals(PayloadFiles.METADATA) || name.equals(PayloadFiles.IMAGES))
                .toList();
    }

    private static Set<String> listed(String name, Source source) {
        try {
            Document document = ReleaseFiles.onlyDocument(name, source);
            return Renderers.isKustomization(document)
                            && FIELDS.containsAll(document.root().propertyNames())
                    ? Json.texts(document.root(), "/resources").stream()
                            .map(file -> file.startsWith("./") ? file.substring(2) : file)
                            .collect(Collectors.toSet())
                    : Set.of();
        } catch (IOException | PayloadException _) {
            return Set.of(); // Parsing meets the same error, and reports it with the others.
        }
    }
}
