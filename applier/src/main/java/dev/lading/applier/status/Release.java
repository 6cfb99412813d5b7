package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.util.LinkedHashSet;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A version and where it comes from. Any part may be empty. */
public record Release(String version, String image, String url, List<String> channels) {
    public Release {
        channels = List.copyOf(new LinkedHashSet<>(channels));
    }

    public static Release fromJson(JsonNode node) {
        return new Release(
                Json.text(node, "/version"),
                Json.text(node, "/image"),
                Json.text(node, "/url"),
                Json.texts(node, "/channels"));
    }

    public ObjectNode toJson() {
        ObjectNode node = Json.object().put("version", version).put("image", image);
        Values.putText(node, "url", url);
        if (!channels.isEmpty()) {
            channels.forEach(node.putArray("channels")::add);
        }
        return node;
    }
}
