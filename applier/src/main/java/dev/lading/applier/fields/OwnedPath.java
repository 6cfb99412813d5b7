package dev.lading.applier.fields;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * One field in a managedFields entry. A step is {@code f:name} for a map key, {@code k:{…}} for the list item with
 * those keys, {@code v:…} for the item with that value, or {@code i:n} for an index.
 */
record OwnedPath(List<String> steps) implements Comparable<OwnedPath> {
    static final OwnedPath ROOT = new OwnedPath(List.of());

    OwnedPath then(String step) {
        return new OwnedPath(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    boolean isUnder(String... prefix) {
        return steps.size() >= prefix.length && steps.subList(0, prefix.length).equals(List.of(prefix));
    }

    boolean isListItem() {
        return !steps.getLast().startsWith("f:");
    }

    /** Outermost first, without the root and the path itself. */
    Stream<OwnedPath> ancestors() {
        return IntStream.range(1, steps.size()).mapToObj(length -> new OwnedPath(steps.subList(0, length)));
    }

    /** The value in an object; a missing node when it has none. */
    JsonNode in(JsonNode object) {
        JsonNode node = object;
        for (String step : steps) {
            node = follow(node, step);
        }
        return node;
    }

    private static JsonNode follow(JsonNode node, String step) {
        if (step.startsWith("f:")) {
            return node.path(step.substring(2));
        }
        JsonNode argument = argument(step);
        if (step.startsWith("i:")) {
            return node.path(argument.asInt(-1));
        }
        return Json.items(node, "").stream()
                .filter(item -> step.startsWith("k:") ? hasKeys(item, argument) : Trees.same(item, argument))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** A manifest may leave out a port's protocol, which is part of its key. */
    private static boolean hasKeys(JsonNode item, JsonNode keys) {
        return keys.properties().stream()
                .allMatch(key -> item.has(key.getKey())
                        ? Trees.same(item.path(key.getKey()), key.getValue())
                        : key.getKey().equals("protocol")
                                && key.getValue().asString("").equals("TCP"));
    }

    private static JsonNode argument(String step) {
        return Json.MAPPER.readTree(step.substring(2));
    }

    @Override
    public int compareTo(OwnedPath other) {
        return Arrays.compare(steps.toArray(String[]::new), other.steps.toArray(String[]::new));
    }

    /** {@code spec.containers[name=app].image}. */
    @Override
    public String toString() {
        String text = "";
        for (String step : steps) {
            text = step.startsWith("f:")
                    ? FieldPath.child(text, step.substring(2))
                    : text + "[" + selector(argument(step)) + "]";
        }
        return text;
    }

    private static String selector(JsonNode argument) {
        if (!argument.isObject()) {
            return argument.toString();
        }
        return argument.properties().stream()
                .map(key -> key.getKey() + "=" + key.getValue().asString(""))
                .collect(Collectors.joining(","));
    }
}
