package dev.lading.payload;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the objects that {@code lading.dev/depends-on} names. */
public final class Dependencies {
    private record Key(String kind, String namespace, String name) {
        Key {
            kind = kind.toLowerCase(Locale.ROOT);
        }
    }

    private final Map<Key, List<ObjectId>> objects = new HashMap<>();

    public Dependencies(List<Manifest> placed) {
        for (Manifest manifest : placed) {
            ObjectId id = manifest.id();
            objects.computeIfAbsent(new Key(id.kind(), id.namespace(), id.name()), _ -> new ArrayList<>())
                    .add(id);
        }
    }

    /**
     * What each object depends on, for those that depend on any. A reference that names nothing in the payload is left
     * out; lint reports it.
     *
     * @throws PayloadException when an annotation cannot be parsed
     */
    public static Map<ObjectId, List<ObjectId>> resolve(List<Manifest> placed) {
        Dependencies index = new Dependencies(placed);
        Map<ObjectId, List<ObjectId>> resolved = new LinkedHashMap<>();
        for (Manifest manifest : placed) {
            if (!manifest.annotation(Annotations.DEPENDS_ON).isEmpty()) {
                ObjectId id = manifest.id();
                resolved.put(
                        id,
                        Directives.of(manifest).dependsOn().stream()
                                .flatMap(reference -> index.find(reference, id).stream())
                                .distinct()
                                .toList());
            }
        }
        return resolved;
    }

    /** The objects that a reference in {@code dependant} names: several when a kind is in more than one group. */
    public List<ObjectId> find(Reference reference, ObjectId dependant) {
        if (!reference.namespace().isEmpty()) {
            return in(reference.namespace(), reference);
        }
        List<ObjectId> beside = in(dependant.namespace(), reference);
        return beside.isEmpty() ? in("", reference) : beside;
    }

    private List<ObjectId> in(String namespace, Reference reference) {
        return objects.getOrDefault(new Key(reference.kind(), namespace, reference.name()), List.of()).stream()
                .filter(id -> reference.group().isEmpty() || reference.group().equals(id.group()))
                .toList();
    }
}
