package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One attempt to reach a release. A superseded attempt has a completion time and is not {@code completed}.
 *
 * @param acceptedRisks the waivers and warnings it ran under, one a line
 */
public record HistoryEntry(
        boolean completed,
        String version,
        String image,
        Instant started,
        @Nullable Instant completion,
        boolean verified,
        String acceptedRisks) {
    static final String COMPLETED = "Completed";

    static HistoryEntry fromJson(JsonNode node) {
        return new HistoryEntry(
                Json.text(node, "/state").equals(COMPLETED),
                Json.text(node, "/version"),
                Json.text(node, "/image"),
                Values.timeOrEpoch(node, "startedTime"),
                Values.time(node, "completionTime").orElse(null),
                node.path("verified").booleanValue(false),
                Json.text(node, "/acceptedRisks"));
    }

    void writeTo(ObjectNode node) {
        node.put("state", completed ? COMPLETED : "Partial")
                .put("version", version)
                .put("image", image)
                .put("startedTime", Values.seconds(started))
                .put("verified", verified);
        // OpenShift's schema requires the field even while the attempt is open.
        node.put("completionTime", completion == null ? null : Values.seconds(completion));
        Values.putText(node, "acceptedRisks", acceptedRisks);
    }
}
