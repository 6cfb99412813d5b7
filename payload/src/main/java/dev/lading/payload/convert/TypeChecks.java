package dev.lading.payload.convert;

import static dev.lading.payload.convert.SchemaKeywords.INT_OR_STRING;
import static dev.lading.payload.convert.SchemaKeywords.flag;
import static dev.lading.payload.convert.SchemaKeywords.type;

import dev.lading.payload.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tests a value's type without the keyword {@code type}, which v1 forbids under a junctor.
 *
 * <p>A bound applies to one type and lets the others pass. So only strings fail {@code minLength: 1, maxLength: 0},
 * and only strings pass its negation.
 */
final class TypeChecks {
    private TypeChecks() {}

    /** The check that stands for the branch's type; none when the structural node around it settles the matter. */
    static Optional<ObjectNode> of(JsonNode branch, JsonNode outer) {
        if (flag(branch, INT_OR_STRING)) {
            ObjectNode either = Json.object();
            either.putArray("anyOf").add(is("integer")).add(is("string"));
            return Optional.of(either);
        }
        String type = type(branch);
        boolean settled = type.isEmpty()
                || type.equals(type(outer))
                || (type.equals("number") && type(outer).equals("integer"));
        return settled ? Optional.empty() : Optional.of(is(type));
    }

    /** A check on an object. The server runs no junctor on a null, so null alone passes {@code not: {}}. */
    static ObjectNode notNull(String property) {
        ObjectNode isNull = Json.object();
        isNull.putArray("required").add(property);
        isNull.putObject("properties").putObject(property).putObject("not");
        return Json.object().set("not", isNull);
    }

    private static ObjectNode is(String type) {
        return switch (type) {
            case "string" -> failing("minLength", "maxLength");
            case "array" -> failing("minItems", "maxItems");
            case "object" -> failing("minProperties", "maxProperties");
            case "number" -> failing("minimum", "maximum");
            case "integer" -> is("number").put("multipleOf", 1);
            default -> {
                ObjectNode bool = Json.object();
                bool.putArray("enum").add(true).add(false);
                yield bool;
            }
        };
    }

    private static ObjectNode failing(String lowerBound, String upperBound) {
        return Json.object().set("not", Json.object().put(lowerBound, 1).put(upperBound, 0));
    }
}
