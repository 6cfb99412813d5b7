package dev.lading.payload.convert;

import static dev.lading.payload.convert.SchemaKeywords.flag;

import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/** Checks a default against its own schema, since v1 refuses a whole CRD over one that fails. */
final class SchemaDefaults {
    private SchemaDefaults() {}

    /** Junctors, formats and multiples are left for the server to check. */
    static boolean fits(JsonNode value, JsonNode schema) {
        if (value.isNull()) {
            return SchemaKeywords.allowsNull(schema);
        }
        return hasType(value, schema)
                && (!schema.has("enum") || Json.items(schema, "/enum").contains(value))
                && switch (value.getNodeType()) {
                    case OBJECT -> objectFits(value, schema);
                    case ARRAY ->
                        within(value.size(), schema, "minItems", "maxItems")
                                && value.values().stream().allMatch(item -> fits(item, schema.path("items")));
                    case STRING -> stringFits(value.stringValue(), schema);
                    case NUMBER -> numberFits(value.doubleValue(0), schema);
                    default -> true;
                };
    }

    private static boolean hasType(JsonNode value, JsonNode schema) {
        return switch (SchemaKeywords.type(schema)) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "string" -> value.isString();
            case "integer" -> value.canConvertToExactIntegral();
            case "number" -> value.isNumber();
            case "boolean" -> value.isBoolean();
            default ->
                !flag(schema, SchemaKeywords.INT_OR_STRING) || value.isString() || value.canConvertToExactIntegral();
        };
    }

    private static boolean objectFits(JsonNode object, JsonNode schema) {
        return within(object.size(), schema, "minProperties", "maxProperties")
                && Json.texts(schema, "/required").stream().allMatch(object::has)
                && object.properties().stream().allMatch(field -> {
                    JsonNode declared = schema.path("properties").path(field.getKey());
                    return fits(
                            field.getValue(), declared.isObject() ? declared : schema.path(SchemaKeywords.ADDITIONAL));
                });
    }

    private static boolean stringFits(String text, JsonNode schema) {
        return within(text.codePointCount(0, text.length()), schema, "minLength", "maxLength")
                && GoPatterns.mayMatch(Json.text(schema, "/pattern"), text);
    }

    private static boolean numberFits(double number, JsonNode schema) {
        return within(number, schema, "minimum", "maximum")
                && !(flag(schema, "exclusiveMinimum")
                        && number == schema.path("minimum").doubleValue(Double.NaN))
                && !(flag(schema, "exclusiveMaximum")
                        && number == schema.path("maximum").doubleValue(Double.NaN));
    }

    private static boolean within(double measure, JsonNode schema, String lowerBound, String upperBound) {
        return measure >= schema.path(lowerBound).doubleValue(measure)
                && measure <= schema.path(upperBound).doubleValue(measure);
    }
}
