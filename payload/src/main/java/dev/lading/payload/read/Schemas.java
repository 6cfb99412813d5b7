package dev.lading.payload.read;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.util.RawValue;

/** Holds a CRD's schemas as ready-made JSON, which takes a fraction of a tree's memory and is sent as it is. */
final class Schemas {
    private static final String FIELD = "openAPIV3Schema";

    private Schemas() {}

    /** Replaces each schema of a CRD, sealed or not. Other kinds have none. */
    static void replace(ObjectNode object, UnaryOperator<JsonNode> change) {
        if (!ObjectId.of(object).is(Kinds.CRD)) {
            return;
        }
        List<JsonNode> holders = new ArrayList<>(List.of(object.at("/spec/validation")));
        Json.items(object, "/spec/versions").forEach(version -> holders.add(version.path("schema")));
        for (JsonNode holder : holders) {
            JsonNode schema = holder.path(FIELD);
            if (holder instanceof ObjectNode parent && (schema.isObject() || schema.isPojo())) {
                parent.set(FIELD, change.apply(schema));
            }
        }
    }

    /** In ASCII, because one other character would double the size of a Java string. */
    static JsonNode seal(JsonNode schema) {
        return sealed(
                Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(schema));
    }

    static JsonNode sealed(String json) {
        return new POJONode(new RawValue(json));
    }

    static String text(JsonNode sealed) {
        return (String) ((RawValue) ((POJONode) sealed).getPojo()).rawValue();
    }
}
