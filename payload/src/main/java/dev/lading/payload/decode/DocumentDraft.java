package dev.lading.payload.decode;

import dev.lading.payload.Finding;
import dev.lading.payload.Limits;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** What YAML and JSON have in common while a document is built: limits, lines and repeated keys. */
final class DocumentDraft {
    /** Deep enough for the items of a List inside a List. */
    private static final int LOCATED_DEPTH = 4;

    private static final int MAX_WARNINGS = 20;

    private final String file;
    private final boolean everyLine;
    private final IdentityHashMap<JsonNode, Integer> lines = new IdentityHashMap<>();
    private final List<Finding> warnings = new ArrayList<>();
    private int values;

    DocumentDraft(String file, Sink sink) {
        this.values = sink.valuesHeld();
        this.everyLine = sink.wantsEveryLine();
        this.file = file;
    }

    Place at(int line) {
        return new Place(file, line);
    }

    void count(int depth, int line) {
        values++;
        if (depth > Limits.DEPTH) {
            throw Limits.exceeded(at(line), "the nesting", Limits.DEPTH, "levels");
        }
        if (values > Limits.VALUES) {
            throw Limits.tooManyValues(at(line));
        }
    }

    void put(ObjectNode object, String key, JsonNode value, int line) {
        if (object.replace(key, noted(value, line)) != null) {
            warn("duplicate-key", line, "the key \"" + key + "\" is repeated, and the last value wins", "Remove one");
        }
    }

    void add(ArrayNode array, JsonNode item, int line) {
        array.add(noted(item, line));
    }

    /** Equal scalars may share a node, so one whose line is noted gets a node of its own. */
    JsonNode noted(JsonNode value, int line) {
        if (!everyLine) {
            return value;
        }
        JsonNode own = value.isContainer() ? value : new StringNode(value.asString(""));
        lines.put(own, line);
        return own;
    }

    void locate(ObjectNode object, int depth, int line) {
        if (depth <= LOCATED_DEPTH && object.has("metadata")) {
            lines.put(object, line);
        }
    }

    void warn(String rule, int line, String message, String fix) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(Finding.warning(rule, at(line), "", message, fix));
        }
    }

    JsonNode finite(JsonNode value, int line) {
        if (value instanceof DoubleNode number && number.isNaN()) {
            throw error(line, "JSON has no infinity or NaN", "Quote the value");
        }
        return value;
    }

    PayloadException error(int line, String message, String fix) {
        return error(at(line), message, fix);
    }

    static PayloadException error(Place place, String message, String fix) {
        return new PayloadException(Finding.error("syntax", place, "", message, fix));
    }

    Document finish(JsonNode root, int line) {
        return new Document(root, at(line), lines, warnings);
    }
}
