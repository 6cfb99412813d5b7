package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How far one component of a run level is. */
public record Component(
        String name,
        int done,
        int total,
        @Nullable Instant started,
        @Nullable Instant finished) {
    private static final int MAX_NAME = 253;

    ObjectNode toJson() {
        ObjectNode node = Json.object()
                .put("name", Values.clip(name, MAX_NAME))
                .put("done", done)
                .put("total", total);
        Values.putMillis(node, "started", started);
        Values.putMillis(node, "finished", finished);
        return node;
    }

    static Component fromJson(JsonNode node) {
        return new Component(
                Json.text(node, "/name"),
                Values.number(node, "done"),
                Values.number(node, "total"),
                Values.time(node, "started").orElse(null),
                Values.time(node, "finished").orElse(null));
    }
}
