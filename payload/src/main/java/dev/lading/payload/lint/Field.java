package dev.lading.payload.lint;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.Pods;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A node with the path that leads to it. Asking for what is not there gives a missing node or nothing. */
record Field(JsonNode node, String path) {
    static Field root(Manifest manifest) {
        return new Field(manifest.tree(), "");
    }

    /** A missing node unless the manifest is a workload. */
    static Field podSpec(Manifest manifest) {
        return Kinds.WORKLOADS.contains(manifest.id().groupKind())
                ? new Field(Pods.spec(manifest.tree()), Pods.specField(manifest.tree()))
                : new Field(MissingNode.getInstance(), "");
    }

    static List<Field> containers(Manifest manifest) {
        Field spec = podSpec(manifest);
        return Stream.concat(spec.items("initContainers").stream(), spec.items("containers").stream())
                .toList();
    }

    /** The object's metadata, and its Pod template's. */
    static List<Field> metadata(Manifest manifest) {
        Field own = root(manifest).get("metadata");
        String spec = podSpec(manifest).path;
        if (!spec.contains(".")) {
            return List.of(own);
        }
        String path = spec.substring(0, spec.lastIndexOf('.')) + ".metadata";
        return List.of(own, new Field(manifest.tree().at("/" + path.replace('.', '/')), path));
    }

    /** For names that need no quoting in a path. */
    Field get(String name) {
        return new Field(node.path(name), path.isEmpty() ? name : path + "." + name);
    }

    /** The path to a key that the author chose. */
    String pathTo(String key) {
        return FieldPath.child(path, key);
    }

    List<Field> items(String name) {
        if (!node.path(name).isArray()) {
            return List.of();
        }
        Field array = get(name);
        return IntStream.range(0, array.node.size())
                .mapToObj(i -> new Field(array.node.path(i), array.path + "[" + i + "]"))
                .toList();
    }

    /** A scalar child as text; empty when absent. */
    String text(String name) {
        return text(name, "");
    }

    String text(String name, String fallback) {
        JsonNode child = node.path(name);
        String text = child.isNull() ? "" : child.asString("");
        return text.isEmpty() ? fallback : text;
    }
}
