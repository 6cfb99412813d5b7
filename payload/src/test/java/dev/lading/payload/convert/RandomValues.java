package dev.lading.payload.convert;

import dev.lading.payload.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Values that mostly follow a schema, with nulls, unknown fields and wrong types at every depth. */
final class RandomValues {
    static final List<String> TYPES = List.of("object", "array", "string", "integer", "number", "boolean");
    static final List<String> NAMES = List.of("a", "b", "c", "metadata", "kind");

    private final Dice dice;

    RandomValues(Dice dice) {
        this.dice = dice;
    }

    ObjectNode object(JsonNode schema, int depth) {
        ObjectNode object = Json.object();
        List<String> required = Json.texts(schema, "/required");
        int chance = depth == 0
                ? 80
                : Math.min(60, 300 / (1 + schema.path("properties").size()) / (1 + depth / 3));
        schema.path("properties").forEachEntry((name, property) -> {
            if (dice.percent(required.contains(name) ? 98 : chance)) {
                object.set(name, value(property, depth + 1));
            }
        });
        for (String name : required) {
            if (!object.has(name) && dice.percent(80)) {
                object.set(name, value(schema.path("properties").path(name), depth + 1));
            }
        }
        while (depth < 9 && dice.percent(schema.isObject() ? 45 : 35)) {
            String name = dice.percent(50) ? dice.oneOf(NAMES) : "unknown" + dice.below(3);
            object.putIfAbsent(name, value(schema.path("additionalProperties"), depth + 1));
        }
        if (schema.path("x-kubernetes-embedded-resource").booleanValue(false)) {
            object.put("apiVersion", "example.com/v1").put("kind", "Embedded");
            object.putObject("metadata")
                    .put("name", "inner")
                    .put("unknown", 1)
                    .putObject("labels")
                    .put("a", "b");
        }
        return object;
    }

    JsonNode value(JsonNode schema, int depth) {
        if (dice.percent(schema.has("type") && !schema.has("nullable") ? 1 : 12)) {
            return Json.object().nullNode();
        }
        if (!schema.path("enum").isEmpty() && dice.percent(90)) {
            return dice.oneOf(Json.items(schema, "/enum"));
        }
        JsonNode shape = withBranch(schema);
        return switch (dice.percent(3) ? dice.oneOf(TYPES) : likelyType(shape)) {
            case "object" -> object(shape, depth);
            case "array" -> array(shape, depth);
            case "string" -> json(string(Json.text(shape, "/format")));
            case "integer" -> json(dice.oneOf(List.of(0L, 1L, 2L, 3L, 6L, 80L, 80L, -1L, 9_007_199_254_740_993L)));
            case "number" -> json(dice.oneOf(List.<Number>of(0.5, 2.5, -1.25, 4)));
            default -> json(dice.percent(50));
        };
    }

    private JsonNode withBranch(JsonNode schema) {
        List<JsonNode> branches = Stream.of("/allOf", "/anyOf", "/oneOf")
                .flatMap(junctor -> Json.items(schema, junctor).stream())
                .toList();
        if (branches.isEmpty() || dice.percent(15)) {
            return schema;
        }
        ObjectNode merged = ((ObjectNode) schema).deepCopy();
        withBranch(dice.oneOf(branches)).forEachEntry(merged::putIfAbsent);
        return merged;
    }

    private String likelyType(JsonNode schema) {
        if (TYPES.contains(Json.text(schema, "/type"))) {
            return Json.text(schema, "/type");
        }
        if (schema.has("x-kubernetes-int-or-string")) {
            return dice.oneOf(List.of("integer", "string"));
        }
        if (schema.has("properties") && dice.percent(85)) {
            return "object";
        }
        return schema.has("items") && dice.percent(85) ? "array" : dice.oneOf(TYPES);
    }

    private ArrayNode array(JsonNode schema, int depth) {
        ArrayNode array = Json.object().arrayNode();
        for (int left = depth > 9 ? 0 : dice.below(3); left > 0; left--) {
            array.add(value(schema.path("items"), depth + 1));
        }
        return array;
    }

    private String string(String format) {
        return format.equals("date-time") && dice.percent(90)
                ? "2020-01-02T03:04:05Z"
                : dice.oneOf(List.of("", "a", "ab", "abc", "10", "10", "5%", "YQ==", "héllo"));
    }

    private static JsonNode json(Object value) {
        return Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(value));
    }
}
