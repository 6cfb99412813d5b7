package dev.lading.applier.operator.runtime;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.WriterLease;
import dev.lading.payload.PayloadException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Everything that an operator says outside the ClusterVersion: to its listeners, its log and Kubernetes Events. */
public final class Reporter {
    private final EventRecorder events;
    private final Listeners listeners;
    private final Map<String, String> lastMessages = new ConcurrentHashMap<>();

    public Reporter(Api api, String release, Listeners listeners) {
        this.events = new EventRecorder(api, release);
        this.listeners = listeners;
    }

    public synchronized void emit(OperatorEvent event) {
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
        Instant now = Instant.now();
        if (events.admits(reason, now)) {
            Thread.startVirtualThread(() -> {
                try {
                    events.record(warning, reason, message, now);
                    lastMessages.remove("events");
                } catch (RuntimeException e) {
                    if (hasChanged("events", "failed")) {
                        log(true, "EventNotRecorded", describe(e));
                    }
                }
            });
        }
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
