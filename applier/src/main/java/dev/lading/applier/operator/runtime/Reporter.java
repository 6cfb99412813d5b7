package dev.lading.applier.operator.runtime;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.PayloadException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.node.ObjectNode;

/** Everything that an operator says outside the ClusterVersion: to its listeners, its log and Kubernetes Events. */
public final class Reporter {
    private static final Resource EVENTS = new Resource("v1", "Event", "events", true);
    /** Where the server wants the Events of a cluster-scoped object. */
    private static final String EVENT_NAMESPACE = "default";

    private static final int MAX_EVENT = 1000;

    private final Api api;
    private final String release;
    private final Listeners listeners;
    private final Map<String, String> lastMessages = new ConcurrentHashMap<>();
    private volatile String uid = "";

    public Reporter(Api api, String release, Listeners listeners) {
        this.api = api;
        this.release = release;
        this.listeners = listeners;
    }

    public synchronized void emit(OperatorEvent event) {
        if (event instanceof OperatorEvent.VersionSeen(var version)) {
            uid = Meta.uid(version.tree());
        }
        listeners.operator().accept(event);
    }

    public synchronized void emit(Event event) {
        listeners.rollouts().accept(event);
    }

    public synchronized void log(boolean warning, String reason, String message) {
        listeners.log().accept(new LogEntry(Instant.now(), warning, reason, message));
    }

    /** Whether this differs from what was last said on the topic, so that a lasting trouble is said once. */
    public boolean hasChanged(String topic, String message) {
        return !message.equals(Objects.requireNonNullElse(lastMessages.put(topic, message), ""));
    }

    /** Logs a failure of a loop that will try again, unless it is the one logged last. */
    public void failed(String topic, RuntimeException error) {
        if (hasChanged(topic, describe(error))) {
            log(true, "WillRetry", describe(error));
        }
    }

    public void recovered(String topic) {
        if (hasChanged(topic, "")) {
            log(false, "Recovered", "the API server answers again");
        }
    }

    /** Logs it, and records an Event if the server takes one. */
    public void milestone(boolean warning, String reason, String message) {
        log(warning, reason, message);
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        ObjectId id = EVENTS.id(EVENT_NAMESPACE, release + "." + Long.toHexString(new Random().nextLong()));
        ObjectNode event = EVENTS.blank(id)
                .put("type", warning ? "Warning" : "Normal")
                .put("reason", reason)
                .put("message", message.substring(0, Math.min(message.length(), MAX_EVENT)))
                .put("firstTimestamp", now)
                .put("lastTimestamp", now)
                .put("count", 1);
        event.putObject("source").put("component", Resource.MANAGER);
        event.putObject("involvedObject")
                .put("apiVersion", ClusterVersion.API_VERSION)
                .put("kind", Kinds.CLUSTER_VERSION.kind())
                .put("name", release)
                .put("uid", uid);
        Thread.startVirtualThread(() -> {
            try {
                api.send(EVENTS.create(id, event).metadataOnly(true));
            } catch (RuntimeException e) {
                if (hasChanged("events", "failed")) {
                    log(true, "EventNotRecorded", describe(e));
                }
            }
        });
    }

    public static String describe(Throwable error) {
        boolean worded = error instanceof ApiException
                || error instanceof ConnectionException
                || error instanceof RefusedException
                || error instanceof PayloadException
                || error instanceof WriterLease.LostException;
        // An unforeseen message may quote a Secret.
        return worded
                ? String.valueOf(error.getMessage())
                : "a fault in Lading (" + error.getClass().getName()
                        + Arrays.stream(error.getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("dev.lading"))
                                .findFirst()
                                .map(frame -> " at " + frame)
                                .orElse("")
                        + ")";
    }
}
