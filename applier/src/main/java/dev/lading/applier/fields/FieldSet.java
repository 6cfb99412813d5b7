package dev.lading.applier.fields;

import dev.lading.payload.Json;
import java.util.Collections;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields of one managedFields entry, as a set. */
record FieldSet(SortedSet<OwnedPath> paths) {
    static final FieldSet EMPTY = new FieldSet(Collections.unmodifiableSortedSet(new TreeSet<>()));

    /** In the FieldsV1 format a field is a member when it has no children, or a child with this name. */
    private static final String SELF = ".";

    static FieldSet fromJson(JsonNode fieldsV1) {
        SortedSet<OwnedPath> paths = new TreeSet<>();
        collect(OwnedPath.ROOT, fieldsV1, paths);
        paths.remove(OwnedPath.ROOT);
        return new FieldSet(paths);
    }

    private static void collect(OwnedPath path, JsonNode node, Set<OwnedPath> paths) {
        if (node.isEmpty() || node.has(SELF)) {
            paths.add(path);
        }
        node.properties().stream()
                .filter(child -> !child.getKey().equals(SELF))
                .forEach(child -> collect(path.then(child.getKey()), child.getValue(), paths));
    }

    ObjectNode toJson() {
        ObjectNode root = Json.object();
        Set<OwnedPath> parents = parents();
        for (OwnedPath path : paths) {
            ObjectNode node = root;
            for (String step : path.steps()) {
                node = node.withObjectProperty(step);
            }
            if (parents.contains(path)) {
                node.putObject(SELF);
            }
        }
        return root;
    }

    boolean isEmpty() {
        return paths.isEmpty();
    }

    boolean contains(OwnedPath path) {
        return paths.contains(path);
    }

    boolean hasMembersUnder(OwnedPath path) {
        return paths.tailSet(path).stream()
                .limit(2)
                .anyMatch(next -> next.ancestors().anyMatch(path::equals));
    }

    FieldSet plus(FieldSet other) {
        SortedSet<OwnedPath> union = new TreeSet<>(paths);
        union.addAll(other.paths);
        return new FieldSet(union);
    }

    FieldSet minus(FieldSet other) {
        return filter(path -> !other.contains(path));
    }

    FieldSet filter(Predicate<OwnedPath> keep) {
        return new FieldSet(paths.stream().filter(keep).collect(Collectors.toCollection(TreeSet::new)));
    }

    /** Without the maps and list items that only lead to other members. */
    FieldSet leaves() {
        Set<OwnedPath> parents = parents();
        return filter(path -> !parents.contains(path));
    }

    /** As a person would list them: a whole list item once, and a map by its keys. */
    FieldSet outline() {
        Set<OwnedPath> parents = parents();
        return filter(path -> (path.isListItem() || !parents.contains(path))
                && path.ancestors().noneMatch(above -> above.isListItem() && contains(above)));
    }

    private Set<OwnedPath> parents() {
        return paths.stream().flatMap(OwnedPath::ancestors).collect(Collectors.toSet());
    }
}
