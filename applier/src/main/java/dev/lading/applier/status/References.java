package dev.lading.applier.status;

import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An object's identity as JSON, in the shape of an entry of {@code spec.overrides}. */
public final class References {
    private References() {}

    public static ObjectNode toJson(ObjectId id) {
        return Json.object()
                .put("group", id.group())
                .put("kind", id.kind())
                .put("namespace", id.namespace())
                .put("name", id.name());
    }

    static ObjectId fromJson(JsonNode node) {
        return new ObjectId(
                Json.text(node, "/group"),
                Json.text(node, "/kind"),
                Json.text(node, "/namespace"),
                Json.text(node, "/name"));
    }
}
