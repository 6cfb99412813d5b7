package dev.lading.payload.lint;

import dev.lading.payload.Annotations;
import dev.lading.payload.Dependencies;
import dev.lading.payload.Directives;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code lading.dev/depends-on} resolves to, and the cycles in it. */
final class DependencyGraph {
    private static final int LONGEST_PATH_SHOWN = 20;

    private record Visit(ObjectId id, Iterator<ObjectId> next) {}

    private final Dependencies index;
    private final Map<ObjectId, List<ObjectId>> edges = new LinkedHashMap<>();
    private final Map<ObjectId, String> cycles = new HashMap<>();

    DependencyGraph(List<Manifest> manifests) {
        index = new Dependencies(manifests);
        for (Manifest manifest : manifests) {
            edges.put(
                    manifest.id(),
                    references(manifest).stream()
                            .flatMap(reference -> targets(reference, manifest).stream())
                            .toList());
        }
        Set<ObjectId> seen = new HashSet<>();
        edges.keySet().forEach(start -> search(start, seen));
    }

    static List<Reference> references(Manifest manifest) {
        return manifest.annotation(Annotations.DEPENDS_ON).isEmpty()
                ? List.of()
                : Directives.of(manifest, _ -> {}).dependsOn();
    }

    List<ObjectId> targets(Reference reference, Manifest dependant) {
        return index.find(reference, dependant.id());
    }

    /** The path of a cycle, given for one of its objects only. */
    Optional<String> cycleFrom(ObjectId id) {
        return Optional.ofNullable(cycles.get(id));
    }

    /** Depth first, on a stack of its own, since a chain may be as long as the payload. */
    private void search(ObjectId start, Set<ObjectId> seen) {
        List<Visit> path =
                new ArrayList<>(List.of(new Visit(start, List.of(start).iterator())));
        Map<ObjectId, Integer> positions = new HashMap<>();
        while (!path.isEmpty()) {
            if (!path.getLast().next.hasNext()) {
                positions.remove(path.removeLast().id);
                continue;
            }
            ObjectId id = path.getLast().next.next();
            Integer position = positions.get(id);
            if (position != null) {
                cycles.computeIfAbsent(id, _ -> describe(path.subList(position, path.size())));
            } else if (seen.add(id)) {
                positions.put(id, path.size());
                path.add(new Visit(id, edges.getOrDefault(id, List.of()).iterator()));
            }
        }
    }

    private static String describe(List<Visit> cycle) {
        String shown = cycle.stream()
                .limit(LONGEST_PATH_SHOWN)
                .map(visit -> visit.id + " -> ")
                .collect(Collectors.joining());
        int hidden = cycle.size() - LONGEST_PATH_SHOWN;
        return shown + (hidden > 0 ? hidden + " more -> " : "") + cycle.getFirst().id;
    }
}
