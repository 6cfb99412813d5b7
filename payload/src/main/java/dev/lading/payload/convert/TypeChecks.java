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

    /** Fails only an object that holds null there. The server runs no junctor on a null, so null alone passes {@code not: {}}. */
    static ObjectNode notNull(String property) {
        ObjectNode isNull = is("object");
        isNull.putArray("required").add(property);
        isNull.putObject("properties").putObject(property).putObject("not");
        return Json.object().set("not", isNull);
    }

    private static ObjectNode is(String type) {
        return switch (type) {
            case "integer" -> is("number").put("multipleOf", 1);
            // Not an enum of true and false, which would refuse null too.
            case "boolean" ->
                isNot("string").setAll(isNot("array")).setAll(isNot("object")).setAll(isNot("number"));
            default -> Json.object().set("not", isNot(type));
        };
    }

    private static ObjectNode isNot(String type) {
        return switch (type) {
            case "string" -> Json.object().put("minLength", 1).put("maxLength", 0);
            case "array" -> Json.object().put("minItems", 1).put("maxItems", 0);
            case "object" -> Json.object().put("minProperties", 1).put("maxProperties", 0);
            default -> Json.object().put("minimum", 1).put("maximum", 0);
        };
    }
}
