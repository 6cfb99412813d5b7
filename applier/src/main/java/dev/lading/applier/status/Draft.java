package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A ClusterVersion's status while one transition edits it. It starts out repaired to what OpenShift's CRD requires. */
final class Draft {
    static final int MAX_MESSAGE = 8192;
    private static final int MAX_REASON = 256;
    private static final String PROGRESS = "progress";

    private final ClusterVersion before;
    private final Instant now;
    private final ObjectNode tree;
    private final ObjectNode status;
    private final Map<String, ObjectNode> conditions = new LinkedHashMap<>();
    private final History history;

    Draft(ClusterVersion before, Instant now) {
        this.before = before;
        this.now = now;
        tree = before.tree();
        status = tree.path("status") instanceof ObjectNode node ? node : tree.putObject("status");
        history = new History(Json.items(status, "/history"));
        for (JsonNode item : Json.items(status, "/conditions")) {
            Condition condition = Condition.fromJson(item);
            if (item instanceof ObjectNode node && !condition.type().isEmpty()) {
                condition.writeTo(node);
                conditions.putIfAbsent(condition.type(), node);
            }
        }
        fillRequiredFields();
    }

    private void fillRequiredFields() {
        // The node itself, because Jackson tells an int from an equal long.
        JsonNode generation = tree.at("/metadata/generation");
        status.set("observedGeneration", generation.isIntegralNumber() ? generation : status.numberNode(0));
        status.put("versionHash", before.versionHash());
        ObjectNode desired = status.path("desired") instanceof ObjectNode node ? node : status.putObject("desired");
        desired.put("version", Json.text(desired, "/version")).put("image", Json.text(desired, "/image"));
        JsonNode updates = status.path("availableUpdates");
        if (!updates.isArray() && !updates.isNull()) {
            status.putArray("availableUpdates");
        }
    }

    ObjectNode status() {
        return status;
    }

    History history() {
        return history;
    }

    Draft set(String type, String value, String reason, String message) {
        return setUnclipped(type, value, Values.clip(reason, MAX_REASON), Values.clip(message, MAX_MESSAGE));
    }

    Draft setUnclipped(String type, String value, String reason, String message) {
        Instant since = before.condition(type)
                .filter(old -> old.status().equals(value))
                .map(Condition::lastTransitionTime)
                .orElse(now);
        new Condition(type, value, reason, message, since)
                .writeTo(conditions.computeIfAbsent(type, _ -> Json.object()));
        return this;
    }

    Draft setIfAbsent(String type, String value, String reason, String message) {
        return conditions.containsKey(type) ? this : set(type, value, reason, message);
    }

    Draft remove(String type) {
        conditions.remove(type);
        return this;
    }

    Draft progress(Progress progress) {
        status.set(PROGRESS, progress.toJson());
        return this;
    }

    Draft withoutProgress() {
        status.remove(PROGRESS);
        return this;
    }

    ClusterVersion finish() {
        putList("conditions", conditions.values());
        putList("history", history.nodes());
        ClusterVersion after = new ClusterVersion(tree);
        return onlyRestoresPrunedProgress(after) ? before : after;
    }

    private void putList(String field, Collection<ObjectNode> items) {
        if (items.isEmpty()) {
            status.remove(field);
        } else {
            status.putArray(field).addAll(items);
        }
    }

    /** OpenShift's CRD drops the field from every write, which must not look like a change to make again. */
    private boolean onlyRestoresPrunedProgress(ClusterVersion after) {
        if (!status.has(PROGRESS) || before.progress().isPresent()) {
            return false;
        }
        ObjectNode pruned = after.tree();
        pruned.withObjectProperty("status").remove(PROGRESS);
        return new ClusterVersion(pruned).equals(before);
    }
}
