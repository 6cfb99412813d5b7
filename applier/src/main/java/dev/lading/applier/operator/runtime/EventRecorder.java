package dev.lading.applier.operator.runtime;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Records Kubernetes Events about a release's ClusterVersion. */
final class EventRecorder {
    /** The server limits no Events. This burst and refill are those that client-go keeps to. */
    static final int BURST = 25;

    static final Duration REFILL = Duration.ofMinutes(5);

    private static final Resource EVENTS = new Resource("v1", "Event", "events", true);

    /** Where the server wants the Events of a cluster-scoped object. */
    private static final String NAMESPACE = "default";

    private static final int MAX_MESSAGE = 1000;

    /** For a server that restarts, and for a first install to create the ClusterVersion. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Api api;
    private final String release;

    /** By reason, when its whole burst is there again. */
    private final Map<String, Instant> refilledAt = new HashMap<>();

    EventRecorder(Api api, String release) {
        this.api = api.withPatience(PATIENCE);
        this.release = release;
    }

    /** Each reason has an allowance of its own, so that one which flaps hides no other. */
    synchronized boolean admits(String reason, Instant now) {
        Instant refilled = Collections.max(List.of(now, refilledAt.getOrDefault(reason, now)))
                .plus(REFILL);
        if (refilled.isAfter(now.plus(REFILL.multipliedBy(BURST)))) {
            return false;
        }
        refilledAt.put(reason, refilled);
        return true;
    }

    /** May take a minute or more. */
    void record(boolean warning, String reason, String message, Instant time) {
        String at = time.truncatedTo(ChronoUnit.SECONDS).toString();
        ObjectId id = EVENTS.id(NAMESPACE, release + "." + Long.toHexString(new Random().nextLong()));
        ObjectNode event = EVENTS.blank(id)
                .put("type", warning ? "Warning" : "Normal")
                .put("reason", reason)
                .put(
                        "message",
                        message.codePoints()
                                .limit(MAX_MESSAGE)
                                .mapToObj(Character::toString)
                                .collect(Collectors.joining()))
                .put("firstTimestamp", at)
                .put("lastTimestamp", at)
                .put("count", 1);
        event.putObject("source").put("component", Resource.MANAGER);
        event.putObject("involvedObject")
                .put("apiVersion", ClusterVersion.API_VERSION)
                .put("kind", Kinds.CLUSTER_VERSION.kind())
                .put("name", release)
                .put("uid", awaitUid());
        // A conflict is an earlier try whose reply was lost.
        api.sendUnless(Fault.CONFLICT, EVENTS.create(id, event).metadataOnly(true));
    }

    /** {@code kubectl describe} finds Events by it. Empty if no ClusterVersion appears. */
    private String awaitUid() {
        Request read =
                Resource.CLUSTER_VERSIONS.get(ClusterVersionStore.id(release)).metadataOnly(true);
        Backoff.until(PATIENCE, () -> api.find(read).isPresent());
        return api.find(read).map(Meta::uid).orElse("");
    }
}
