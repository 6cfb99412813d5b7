package dev.lading.payload.convert;

import static dev.lading.payload.convert.SchemaKeywords.ADDITIONAL;
import static dev.lading.payload.convert.SchemaKeywords.EMBEDDED;
import static dev.lading.payload.convert.SchemaKeywords.INT_OR_STRING;
import static dev.lading.payload.convert.SchemaKeywords.KEEP_UNKNOWN;
import static dev.lading.payload.convert.SchemaKeywords.flag;
import static dev.lading.payload.convert.SchemaKeywords.mayBe;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes a v1beta1 schema structural, as v1 demands. The result accepts and stores whatever the original did: no type
 * is guessed, and a validation that v1 cannot hold is left out and reported.
 */
final class StructuralSchemas {
    private static final List<String> TYPE_FIELDS = List.of("apiVersion", "kind");
    private static final List<String> NAME_FIELDS = List.of("name", "generateName");
    private static final Set<String> ANNOTATIONS = Set.of("description", "title", "example", "externalDocs");

    private final Draft draft;
    private final boolean keepsUnknownFields;

    StructuralSchemas(Draft draft, boolean keepsUnknownFields) {
        this.draft = draft;
        this.keepsUnknownFields = keepsUnknownFields;
    }

    /** Converts the {@code openAPIV3Schema} of {@code owner}, which may be missing. */
    ObjectNode convert(JsonNode schema, String owner) {
        String field = owner + ".openAPIV3Schema";
        ObjectNode root = typed(schema, "object", field);
        if (!root.path(ADDITIONAL).isMissingNode() && !flag(root, ADDITIONAL)) {
            loosened(field + "." + ADDITIONAL, "v1 does not allow this at the root");
        }
        if (root.remove(ADDITIONAL) != null || !schema.isObject()) {
            root.put(KEEP_UNKNOWN, true);
        }
        JsonNode metadata = root.path("properties").path("metadata");
        root.set("properties", Json.object().setAll(Trees.objectAt(root, "properties")));
        Trees.objectAt(root, "properties").remove("metadata");

        ObjectNode converted = node(root, field, true);
        if (!metadata.isMissingNode()) {
            Trees.child(converted, "properties").set("metadata", metadata(metadata, field + ".properties.metadata"));
        }
        return converted;
    }

    private ObjectNode node(JsonNode original, String field, boolean root) {
        ObjectNode schema = SchemaKeywords.usable(original, field, this::loosened);
        boolean nullAllowed = SchemaKeywords.allowsNull(schema);
        Junctors.recogniseIntOrString(schema);
        if (flag(schema, INT_OR_STRING)) {
            schema.remove(List.of(KEEP_UNKNOWN, EMBEDDED));
        }
        convertFields(schema, field);
        convertItems(schema, field);
        new Junctors(this::loosened, keepsUnknownFields || root).convert(schema, field);
        if (root || flag(schema, EMBEDDED)) {
            typeResourceFields(schema, field);
        }
        boolean untyped = !schema.has("type") && !flag(schema, INT_OR_STRING);
        if (untyped || (keepsUnknownFields && mayBe(schema, "object") && !schema.has(ADDITIONAL))) {
            schema.put(KEEP_UNKNOWN, true);
        }
        // v1 deletes a null that the schema does not call nullable, as v1beta1 did only when it pruned.
        if (nullAllowed && keepsUnknownFields) {
            schema.put("nullable", true);
        }
        ListTypes.dropIfInvalid(schema, field, this::loosened);
        if (schema.has("default") && !SchemaDefaults.fits(schema.path("default"), schema)) {
            schema.remove("default");
            draft.adjusted(field + ".default", "this fails its own schema and is left out", "Correct it");
        }
        return schema;
    }

    private void convertFields(ObjectNode schema, String field) {
        if (!mayBe(schema, "object")) {
            schema.remove(List.of("properties", ADDITIONAL));
            return;
        }
        if (schema.remove("properties") instanceof ObjectNode properties) {
            ObjectNode converted = schema.putObject("properties");
            properties.forEachEntry((name, property) ->
                    converted.set(name, node(property, FieldPath.child(field + ".properties", name), false)));
        }
        JsonNode additional = schema.path(ADDITIONAL);
        if (additional.booleanValue(false)) {
            // Under additionalProperties: true the server keeps the keys but empties the objects that they hold.
            if (keepsUnknownFields) {
                schema.remove(ADDITIONAL);
            }
        } else if (schema.has(ADDITIONAL) && schema.has("properties")) {
            schema.remove(ADDITIONAL);
            schema.put(KEEP_UNKNOWN, true);
            loosened(field + "." + ADDITIONAL, "v1 does not allow this beside properties");
        } else if (additional.isObject()) {
            schema.set(ADDITIONAL, node(additional, field + "." + ADDITIONAL, false));
        }
    }

    private void convertItems(ObjectNode schema, String field) {
        if (!mayBe(schema, "array")) {
            schema.remove("items");
        } else if (schema.has("items") || schema.has("type")) {
            ObjectNode items = node(schema.path("items"), field + ".items", false);
            if (!items.has("type") && !flag(items, INT_OR_STRING)) {
                // Null elements are never deleted, and a set's items must not be nullable.
                items.remove("nullable");
            }
            schema.set("items", items);
        }
    }

    private void typeResourceFields(ObjectNode resource, String field) {
        ObjectNode properties = Trees.objectAt(resource, "properties");
        for (String name : TYPE_FIELDS) {
            if (properties.has(name)) {
                properties.set(name, string(properties.path(name), FieldPath.child(field + ".properties", name)));
            }
        }
    }

    /** v1 lets a schema restrict only the two names, and checks the rest of the metadata itself. */
    private ObjectNode metadata(JsonNode original, String field) {
        ObjectNode converted = Json.object().put("type", "object");
        ObjectNode rest = typed(original, "object", field);
        for (Map.Entry<String, JsonNode> property : rest.path("properties").properties()) {
            String at = FieldPath.child(field + ".properties", property.getKey());
            if (NAME_FIELDS.contains(property.getKey())) {
                ObjectNode name = string(node(string(property.getValue(), at), at, false), at);
                Trees.child(converted, "properties").set(property.getKey(), name.without("default"));
            } else if (!ANNOTATIONS.containsAll(property.getValue().propertyNames())) {
                loosened(field, "v1 can restrict only name and generateName");
            }
        }
        if (Json.texts(rest, "/required").equals(List.of("name"))) {
            rest.remove("required");
        }
        if (flag(rest, ADDITIONAL)) {
            rest.remove(ADDITIONAL);
        }
        rest.remove(ANNOTATIONS).remove(List.of("type", "properties", KEEP_UNKNOWN));
        if (!rest.isEmpty()) {
            loosened(field, "v1 can restrict only name and generateName");
        }
        return converted;
    }

    private ObjectNode string(JsonNode schema, String field) {
        return typed(schema, "string", field).remove(List.of(KEEP_UNKNOWN, "properties", "items", ADDITIONAL));
    }

    /** For the places whose type Kubernetes fixes. */
    private ObjectNode typed(JsonNode original, String type, String field) {
        ObjectNode schema = SchemaKeywords.usable(original, field, this::loosened);
        if (!mayBe(schema, type)) {
            loosened(field + ".type", "this is always of type " + type);
        }
        return schema.put("type", type).remove(List.of("nullable", INT_OR_STRING));
    }

    private void loosened(String field, String why) {
        draft.loosened(field, "not enforced after conversion: " + why, "Check it in the controller or a webhook");
    }
}
