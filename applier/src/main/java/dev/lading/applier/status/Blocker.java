package dev.lading.applier.status;

import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Instant;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An object that a run waits for or has failed on.
 *
 * @param place its file and line
 * @param reason a stable CamelCase word
 * @param message what is waited for
 * @param cause the root cause; empty when unknown
 * @param holdsUp how many objects wait behind it
 */
public record Blocker(
        ObjectId object,
        String place,
        int level,
        String component,
        Instant since,
        String reason,
        String message,
        String cause,
        int holdsUp,
        boolean failed) {
    private static final int MAX_TEXT = 1000;

    /** The object, its file, what is waited for and why, on one line. */
    public String describe() {
        String where = place.isEmpty() ? "" : " (" + place + ")";
        String why = cause.isEmpty() || message.contains(cause) ? "" : ": " + Values.clip(cause, MAX_TEXT);
        return (object + where + ": " + Values.clip(message, MAX_TEXT) + why).replaceAll("\\s+", " ");
    }

    public ObjectNode toJson() {
        ObjectNode node = Json.object().set("object", References.toJson(object));
        node.put("place", Values.clip(place, MAX_TEXT))
                .put("level", level)
                .put("component", Values.clip(component, MAX_TEXT));
        Values.putMillis(node, "since", since);
        return node.put("reason", reason)
                .put("message", Values.clip(message, MAX_TEXT))
                .put("cause", Values.clip(cause, MAX_TEXT))
                .put("holdsUp", holdsUp)
                .put("failed", failed);
    }

    static Blocker fromJson(JsonNode node) {
        return new Blocker(
                References.fromJson(node.path("object")),
                Json.text(node, "/place"),
                Values.number(node, "level"),
                Json.text(node, "/component"),
                Values.timeOrEpoch(node, "since"),
                Json.text(node, "/reason"),
                Json.text(node, "/message"),
                Json.text(node, "/cause"),
                Values.number(node, "holdsUp"),
                node.path("failed").booleanValue(false));
    }
}
