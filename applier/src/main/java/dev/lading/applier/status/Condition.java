package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.time.Instant;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One of a ClusterVersion's conditions. The status is {@code True}, {@code False} or {@code Unknown}. */
public record Condition(String type, String status, String reason, String message, Instant lastTransitionTime) {
    public static final String AVAILABLE = "Available";
    public static final String PROGRESSING = "Progressing";
    public static final String FAILING = "Failing";
    public static final String WAITING = "Waiting";
    public static final String RELEASE_ACCEPTED = "ReleaseAccepted";
    public static final String RETRIEVED_UPDATES = "RetrievedUpdates";
    public static final String IMPLICIT_CAPABILITIES = "ImplicitlyEnabledCapabilities";

    public static final String TRUE = "True";
    public static final String FALSE = "False";

    public boolean isTrue() {
        return status.equals(TRUE);
    }

    public static Condition fromJson(JsonNode node) {
        return new Condition(
                Json.text(node, "/type"),
                Json.text(node, "/status"),
                Json.text(node, "/reason"),
                Json.text(node, "/message"),
                Values.timeOrEpoch(node, "lastTransitionTime"));
    }

    void writeTo(ObjectNode node) {
        node.put("type", type).put("status", status).put("lastTransitionTime", Values.seconds(lastTransitionTime));
        Values.putText(node, "reason", reason);
        Values.putText(node, "message", message);
    }
}
