package dev.lading.payload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The one mapper, and reads of a tree that never throw, whatever shape a user gave it. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.shared();

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** The string at a JSON pointer; empty when absent or not a string. */
    public static String text(JsonNode node, String pointer) {
        return node.at(pointer).stringValue("");
    }

    /** The elements of the array at a JSON pointer; none when absent or not an array. */
    public static List<JsonNode> items(JsonNode node, String pointer) {
        JsonNode array = node.at(pointer);
        return array.isArray() ? List.copyOf(array.values()) : List.of();
    }

    /** The elements of the array of strings at a JSON pointer. */
    public static List<String> texts(JsonNode node, String pointer) {
        return items(node, pointer).stream().map(item -> item.stringValue("")).toList();
    }

    /** The string map at a JSON pointer, such as labels. */
    public static Map<String, String> textMap(JsonNode node, String pointer) {
        Map<String, String> map = new LinkedHashMap<>();
        node.at(pointer)
                .properties()
                .forEach(field -> map.put(field.getKey(), field.getValue().stringValue("")));
        return map;
    }

    /** An object's annotation; empty when absent. */
    public static String annotation(JsonNode object, String key) {
        return object.path("metadata").path("annotations").path(key).stringValue("");
    }

    /** An object's label; empty when absent. */
    public static String label(JsonNode object, String key) {
        return object.path("metadata").path("labels").path(key).stringValue("");
    }
}
