package dev.lading.payload.decode;

import dev.lading.payload.Limits;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A document's anchors. An alias is measured before it is copied, so that a small file cannot grow without bound. */
final class Anchors {
    static final class Target {
        private @Nullable JsonNode node;

        void complete(JsonNode value) {
            node = value;
        }
    }

    private final DocumentDraft draft;
    private final Map<String, Target> defined = new HashMap<>();
    private int values;
    private long characters;

    Anchors(DocumentDraft draft) {
        this.draft = draft;
    }

    /** An anchor counts from where it is written, and can be used once its node is complete. */
    Target open(String name, int line) {
        if (name.contains(":") || name.contains("?")) {
            throw draft.error(
                    line,
                    "kubectl ends an anchor's name at : or ?",
                    "Rename the anchor, or quote a value that starts with &");
        }
        Target target = new Target();
        defined.put(name, target);
        return target;
    }

    JsonNode expand(String name, int depth, int line) {
        JsonNode node = defined.getOrDefault(name, new Target()).node;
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
        draft.count(depth, line);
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
