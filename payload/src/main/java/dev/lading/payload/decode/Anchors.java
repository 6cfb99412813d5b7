package dev.lading.payload.decode;

import dev.lading.payload.Limits;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A document's anchors. An alias is measured before it is copied, so that a small file cannot grow without bound. */
final class Anchors {
    private final Draft draft;
    private final Map<String, JsonNode> defined = new HashMap<>();
    private int values;
    private long characters;

    Anchors(Draft draft) {
        this.draft = draft;
    }

    void define(String name, JsonNode node) {
        defined.put(name, node);
    }

    JsonNode expand(String name, int depth, int line) {
        JsonNode node = defined.get(name);
        if (node == null) {
            // Not named: an unquoted password that starts with * is read as an alias.
            throw draft.error(
                    line,
                    "an alias has no complete anchor before it in the same document",
                    "Quote a value that starts with *");
        }
        measure(node, depth, line);
        return node.deepCopy();
    }

    private void measure(JsonNode node, int depth, int line) {
        draft.count(1, depth, line);
        characters += node.stringValue("").length();
        node.propertyNames().forEach(name -> characters += name.length());
        if (++values > Limits.ALIASED_VALUES) {
            throw Limits.exceeded(draft.at(line), "what aliases expand to", Limits.ALIASED_VALUES, "values");
        }
        if (characters > Limits.ALIASED_BYTES) {
            throw Limits.exceeded(draft.at(line), "what aliases expand to", Limits.ALIASED_BYTES, "bytes");
        }
        node.forEach(child -> measure(child, depth + 1, line));
    }
}
