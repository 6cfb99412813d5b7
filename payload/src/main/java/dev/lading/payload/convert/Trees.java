package dev.lading.payload.convert;

import dev.lading.payload.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Edits of a JSON tree that leave a value of the wrong shape alone, for the server to report. */
final class Trees {
    private Trees() {}

    /** Whether Go would read the field as its zero value: absent, null or the empty string. */
    static boolean unset(JsonNode parent, String field) {
        return !parent.hasNonNull(field)
                || parent.path(field).stringValue("set").isEmpty();
    }

    /** The object in a field, created when there is none. Edits to the result are lost if the field holds a scalar. */
    static ObjectNode child(ObjectNode parent, String field) {
        return parent.hasNonNull(field) ? objectAt(parent, field) : parent.putObject(field);
    }

    /** The object in a field, or else an empty one that belongs to no tree. */
    static ObjectNode objectAt(JsonNode parent, String field) {
        return parent.path(field) instanceof ObjectNode object ? object : Json.object();
    }

    /** The objects in the array at a JSON pointer. */
    static List<ObjectNode> objects(JsonNode node, String pointer) {
        return Json.items(node, pointer).stream()
                .filter(ObjectNode.class::isInstance)
                .map(ObjectNode.class::cast)
                .toList();
    }

    static void setDefault(ObjectNode parent, String field, Object value) {
        if (unset(parent, field)) {
            parent.set(field, Json.MAPPER.valueToTree(value));
        }
    }

    static void move(ObjectNode from, String field, ObjectNode to, String newField) {
        JsonNode value = from.remove(field);
        if (value != null && !value.isNull()) {
            to.set(newField, value);
        }
    }
}
