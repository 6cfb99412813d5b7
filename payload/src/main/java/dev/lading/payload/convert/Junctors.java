package dev.lading.payload.convert;

import static dev.lading.payload.convert.SchemaKeywords.ADDITIONAL;
import static dev.lading.payload.convert.SchemaKeywords.INT_OR_STRING;
import static dev.lading.payload.convert.SchemaKeywords.allowsNull;
import static dev.lading.payload.convert.SchemaKeywords.flag;
import static dev.lading.payload.convert.SchemaKeywords.mayBe;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rewrites what stands under allOf, anyOf, oneOf and not, where v1 allows checks of values but no structure.
 *
 * <p>A rewritten branch accepts at least what the original did. One that accepts more would make a {@code not} or a
 * {@code oneOf} above it refuse valid objects, so that {@code not} is left out and that {@code oneOf} becomes an anyOf.
 */
final class Junctors {
    private static final List<String> STRUCTURE = List.of(
            "type",
            "nullable",
            "default",
            "description",
            "title",
            ADDITIONAL,
            INT_OR_STRING,
            SchemaKeywords.KEEP_UNKNOWN,
            SchemaKeywords.EMBEDDED,
            "x-kubernetes-list-type",
            "x-kubernetes-list-map-keys",
            "x-kubernetes-map-type",
            "x-kubernetes-validations");
    private static final Set<JsonNode> INTEGER_AND_STRING =
            Set.of(Json.object().put("type", "integer"), Json.object().put("type", "string"));

    private final SchemaKeywords.Loss loss;
    private final boolean declaresFields;
    private int losses;

    /** @param declaresFields whether to declare the fields that only a branch names, which stops their pruning */
    Junctors(SchemaKeywords.Loss loss, boolean declaresFields) {
        this.loss = loss;
        this.declaresFields = declaresFields;
    }

    /** Replaces a choice between the bare types integer and string with the extension that v1 has for it. */
    static void recogniseIntOrString(ObjectNode schema) {
        for (String junctor : List.of("anyOf", "oneOf")) {
            List<JsonNode> branches = Json.items(schema, "/" + junctor);
            if (!schema.has("type")
                    && branches.size() == 2
                    && Set.copyOf(branches).equals(INTEGER_AND_STRING)) {
                schema.put(INT_OR_STRING, true).remove(junctor);
            }
        }
    }

    /** Rewrites the junctors of a node that is otherwise structural. */
    void convert(ObjectNode schema, String field) {
        convertJunctors(schema, schema, field);
    }

    /** {@code outer} is the structural node that describes the same value as {@code schema}. */
    private void convertJunctors(ObjectNode schema, ObjectNode outer, String field) {
        convertBranches(schema, "allOf", outer, field);
        convertBranches(schema, "anyOf", outer, field);
        int before = losses;
        convertBranches(schema, "oneOf", outer, field);
        if (losses > before) {
            lose(field + ".oneOf", "a value may now match more than one branch");
            ObjectNode anyOf = Json.object();
            Trees.move(schema, "oneOf", anyOf, "anyOf");
            alsoRequire(schema, anyOf);
        }
        if (schema.has("not")) {
            before = losses;
            schema.set("not", branch(schema.path("not"), outer, field + ".not"));
            if (losses > before) {
                schema.remove("not");
                lose(field + ".not", "v1 cannot express all that it rules out");
            }
        }
    }

    private void convertBranches(ObjectNode schema, String junctor, ObjectNode outer, String field) {
        if (schema.path(junctor) instanceof ArrayNode branches) {
            ArrayNode converted = schema.putArray(junctor);
            for (int i = 0; i < branches.size(); i++) {
                converted.add(branch(branches.get(i), outer, field + "." + junctor + "[" + i + "]"));
            }
        }
    }

    private ObjectNode branch(JsonNode original, ObjectNode outer, String field) {
        ObjectNode branch = SchemaKeywords.usable(original, field, this::lose);
        convertJunctors(branch, outer, field);
        convertProperties(branch, outer, field);
        convertItems(branch, outer, field);
        TypeChecks.of(branch, outer).ifPresent(check -> alsoRequire(branch, check));
        JsonNode additional = branch.path(ADDITIONAL);
        if (mayBe(outer, "object") && mayBe(branch, "object")) {
            if (!additional.booleanValue(true) && original.path("properties").isEmpty()) {
                alsoRequire(branch, Json.object().put("maxProperties", 0));
            } else if (!additional.booleanValue(true) || !additional.isEmpty()) {
                lose(field + "." + ADDITIONAL, "v1 does not allow this under allOf, anyOf, oneOf or not");
            }
        }
        if (!mayBe(branch, "string")) {
            // Without a type beside it, a format refuses everything but strings.
            branch.remove("format");
        }
        return branch.remove(STRUCTURE);
    }

    private void convertProperties(ObjectNode branch, ObjectNode outer, String field) {
        if (!(branch.remove("properties") instanceof ObjectNode properties) || !mayBe(outer, "object")) {
            return;
        }
        for (Map.Entry<String, JsonNode> property : properties.properties()) {
            String name = property.getKey();
            String at = FieldPath.child(field + ".properties", name);
            if (name.equals("metadata") || (declaresFields && describesAllFields(outer))) {
                if (!property.getValue().isEmpty()) {
                    lose(at, "v1 does not let a branch of allOf, anyOf, oneOf or not check this field");
                }
                continue;
            }
            ObjectNode declared = declaration(outer, name);
            Trees.child(branch, "properties").set(name, branch(property.getValue(), declared, at));
            if (refusesNullAlone(property.getValue(), declared)) {
                alsoRequire(branch, TypeChecks.notNull(name));
            }
        }
    }

    private void convertItems(ObjectNode branch, ObjectNode outer, String field) {
        if (!(branch.remove("items") instanceof ObjectNode items) || !mayBe(outer, "array")) {
            return;
        }
        if (!outer.has("items")) {
            outer.set("items", SchemaKeywords.anything());
        }
        ObjectNode declared = Trees.objectAt(outer, "items");
        branch.set("items", branch(items, declared, field + ".items"));
        if (refusesNullAlone(items, declared)) {
            lose(field + ".items.type", "a branch cannot refuse null items in v1; other types are still refused");
        }
    }

    private ObjectNode declaration(ObjectNode outer, String name) {
        if (outer.path("properties").path(name) instanceof ObjectNode declared) {
            return declared;
        }
        ObjectNode anything = SchemaKeywords.anything();
        if (declaresFields) {
            Trees.child(outer, "properties").set(name, anything);
        }
        return anything;
    }

    private static boolean describesAllFields(ObjectNode outer) {
        return outer.has(ADDITIONAL) && !flag(outer, ADDITIONAL);
    }

    /** Whether only the branch's type stands between a null and the store. An enum refuses null too. */
    private static boolean refusesNullAlone(JsonNode branch, ObjectNode outer) {
        return allowsNull(outer) && !allowsNull(branch) && branch.path("enum").isEmpty();
    }

    private static void alsoRequire(ObjectNode schema, ObjectNode check) {
        if (check.propertyNames().stream().noneMatch(schema::has)) {
            schema.setAll(check);
        } else {
            schema.withArrayProperty("allOf").add(check);
        }
    }

    private void lose(String field, String why) {
        losses++;
        loss.report(field, why);
    }
}
