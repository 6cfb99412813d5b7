package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How far one run level is. */
public record Level(int level, int done, int active, int failed, int total, List<Component> components) {
    public Level {
        components = List.copyOf(components);
    }

    ObjectNode toJson(Predicate<Component> listed) {
        ObjectNode node = Json.object()
                .put("level", level)
                .put("done", done)
                .put("active", active)
                .put("failed", failed)
                .put("total", total);
        components.stream().filter(listed).map(Component::toJson).forEach(node.putArray("components")::add);
        return node;
    }

    static Level fromJson(JsonNode node) {
        return new Level(
                Values.number(node, "level"),
                Values.number(node, "done"),
                Values.number(node, "active"),
                Values.number(node, "failed"),
                Values.number(node, "total"),
                Json.items(node, "/components").stream()
                        .map(Component::fromJson)
                        .toList());
    }
}
