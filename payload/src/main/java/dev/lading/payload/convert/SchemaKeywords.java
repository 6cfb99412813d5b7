package dev.lading.payload.convert;

import dev.lading.payload.Json;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Which keywords of one schema node a v1 CRD can hold, wherever the node stands. */
final class SchemaKeywords {
    static final String KEEP_UNKNOWN = "x-kubernetes-preserve-unknown-fields";
    static final String INT_OR_STRING = "x-kubernetes-int-or-string";
    static final String EMBEDDED = "x-kubernetes-embedded-resource";
    static final String ADDITIONAL = "additionalProperties";

    private static final Set<String> TYPES = Set.of("object", "array", "string", "integer", "number", "boolean");
    private static final Set<String> UNSUPPORTED =
            Set.of("$ref", "additionalItems", "dependencies", "patternProperties", "uniqueItems");

    /** Hears of a validation that is left out. */
    @FunctionalInterface
    interface Loss {
        void report(String field, String why);
    }

    private SchemaKeywords() {}

    /** A shallow copy of the node without the keywords that v1 refuses or that say nothing. */
    static ObjectNode usable(JsonNode node, String field, Loss loss) {
        ObjectNode usable = Json.object();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            String keyword = entry.getKey();
            JsonNode value = entry.getValue();
            if (saysNothing(keyword, value)) {
                continue;
            }
            if (UNSUPPORTED.contains(keyword)) {
                loss.report(field + "." + keyword, "v1 has no " + keyword);
                continue;
            }
            switch (judge(keyword, value)) {
                case USABLE -> usable.set(keyword, value);
                case MALFORMED -> loss.report(field + "." + keyword, "v1 refuses this value of " + keyword);
                case UNKNOWN -> {}
            }
        }
        return usable;
    }

    /** The schema of a field that may hold anything, and keeps it. */
    static ObjectNode anything() {
        return Json.object().put(KEEP_UNKNOWN, true).put("nullable", true);
    }

    static String type(JsonNode schema) {
        return schema.path("type").stringValue("");
    }

    static boolean flag(JsonNode schema, String keyword) {
        return schema.path(keyword).booleanValue(false);
    }

    /** Whether a value that passes the schema can be of the given type, which is not a numeric one. */
    static boolean mayBe(JsonNode schema, String type) {
        if (flag(schema, INT_OR_STRING)) {
            return type.equals("string");
        }
        return !schema.has("type") || type(schema).equals(type);
    }

    static boolean allowsNull(JsonNode schema) {
        return flag(schema, "nullable") || (type(schema).isEmpty() && !flag(schema, INT_OR_STRING));
    }

    private static boolean saysNothing(String keyword, JsonNode value) {
        return switch (keyword) {
            case "default", "example", "not", ADDITIONAL -> value.isNull();
            default ->
                value.isNull()
                        || (value.isContainer() && value.isEmpty())
                        || !value.booleanValue(true)
                        || value.stringValue("set").isEmpty();
        };
    }

    private enum Verdict {
        USABLE,
        MALFORMED,
        UNKNOWN;

        static Verdict when(boolean wellFormed) {
            return wellFormed ? USABLE : MALFORMED;
        }
    }

    private static Verdict judge(String keyword, JsonNode value) {
        return switch (keyword) {
            case "type" -> Verdict.when(TYPES.contains(value.stringValue("")));
            case "pattern" -> Verdict.when(value.isString() && GoPatterns.mayCompile(value.stringValue()));
            case "format", "x-kubernetes-list-type", "x-kubernetes-map-type" -> Verdict.when(value.isString());
            case "minimum", "maximum", "multipleOf" -> Verdict.when(value.isNumber());
            case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties" ->
                Verdict.when(value.canConvertToExactIntegral());
            case "exclusiveMinimum", "exclusiveMaximum", "nullable", KEEP_UNKNOWN, INT_OR_STRING, EMBEDDED ->
                Verdict.when(value.isBoolean());
            case "required", "x-kubernetes-list-map-keys" ->
                Verdict.when(value.isArray() && value.values().stream().allMatch(JsonNode::isString));
            case "enum", "allOf", "anyOf", "oneOf", "x-kubernetes-validations" -> Verdict.when(value.isArray());
            case "properties", "items", "not" -> Verdict.when(value.isObject());
            case ADDITIONAL -> Verdict.when(value.isObject() || value.isBoolean());
            case "description", "title" -> value.isString() ? Verdict.USABLE : Verdict.UNKNOWN;
            case "externalDocs" -> value.isObject() ? Verdict.USABLE : Verdict.UNKNOWN;
            case "default", "example" -> Verdict.USABLE;
            default -> Verdict.UNKNOWN;
        };
    }
}
