package dev.lading.applier.rollout;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.cause.Lookup;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.order.Task;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.status.Blocker;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.TaskGraph;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** What each object of a run is waiting for or has failed with, and why. */
final class Waits {
    /** Where an object stands in the payload. */
    record Origin(String place, int level, String component) {}

    private record Wait(
            Instant since,
            String reason,
            String message,
            Function<Lookup, String> diagnosis,
            String cause,
            int holdsUp,
            boolean failed) {}

    /** Most waits are over before anyone could read of them. */
    private static final Duration WORTH_SHOWING = Duration.ofMillis(300);

    private static final Duration WORTH_DIAGNOSING = Duration.ofSeconds(1);
    private static final int MOST_DIAGNOSED = 50;
    private static final int UNCOUNTED = -1;

    private final Map<ObjectId, Wait> waits = new ConcurrentHashMap<>();
    private final Function<ObjectId, Origin> origins;
    private final TaskGraph<Task> graph;
    private final Redactor redactor;
    private final Map<ObjectId, Task> tasks = new ConcurrentHashMap<>();

    Waits(Function<ObjectId, Origin> origins, TaskGraph<Task> graph, Redactor redactor) {
        this.origins = origins;
        this.graph = graph;
        this.redactor = redactor;
    }

    /** Records the wait and returns how long it has lasted. */
    Duration waiting(Task.OnObject task, String reason, String message, Function<Lookup, String> diagnosis) {
        return Duration.between(put(task, reason, message, diagnosis, false).since(), Instant.now());
    }

    void failed(Task.OnObject task, String reason, String message) {
        Wait before = waits.get(task.id());
        put(task, reason, message, before == null ? _ -> "" : before.diagnosis(), true);
    }

    Duration waited(ObjectId id) {
        Wait wait = waits.get(id);
        return wait == null ? Duration.ZERO : Duration.between(wait.since(), Instant.now());
    }

    void over(ObjectId id) {
        waits.remove(id);
    }

    String message(ObjectId id) {
        Wait wait = waits.get(id);
        return wait == null ? "" : wait.message();
    }

    /** Failures first, then the longest waits. With {@code all}, also those that have only just begun. */
    List<Blocker> blockers(boolean all) {
        return olderThan(all ? Duration.ZERO : WORTH_SHOWING)
                .map(entry -> {
                    Origin origin = origins.apply(entry.getKey());
                    Wait wait = entry.getValue();
                    return new Blocker(
                            entry.getKey(),
                            origin.place(),
                            origin.level(),
                            origin.component(),
                            wait.since(),
                            wait.reason(),
                            wait.message(),
                            wait.cause(),
                            Math.max(0, wait.holdsUp()),
                            wait.failed());
                })
                .toList();
    }

    /** Follows the foremost blockers down to their causes. */
    void diagnose(Lookup lookup, boolean all) {
        Concurrently.forEach(
                olderThan(all ? Duration.ZERO : WORTH_DIAGNOSING)
                        .limit(MOST_DIAGNOSED)
                        .toList(),
                entry -> {
                    Wait asked = entry.getValue();
                    String found = redactor.redact(asked.diagnosis().apply(lookup));
                    // A read that failed finds nothing, which is no reason to forget what an earlier one found.
                    String cause = found.isEmpty() && (all || asked.failed()) ? asked.cause() : found;
                    int holdsUp = asked.holdsUp() == UNCOUNTED ? holdsUp(entry.getKey()) : asked.holdsUp();
                    waits.computeIfPresent(
                            entry.getKey(),
                            (_, now) -> new Wait(
                                    now.since(),
                                    now.reason(),
                                    now.message(),
                                    now.diagnosis(),
                                    cause,
                                    holdsUp,
                                    now.failed()));
                });
    }

    private Wait put(
            Task.OnObject task, String reason, String message, Function<Lookup, String> diagnosis, boolean failed) {
        tasks.put(task.id(), task);
        String redacted = redactor.redact(message);
        return waits.merge(
                task.id(),
                new Wait(Instant.now(), reason, redacted, diagnosis, "", UNCOUNTED, failed),
                (old, _) -> new Wait(old.since(), reason, redacted, diagnosis, old.cause(), old.holdsUp(), failed));
    }

    private Stream<Map.Entry<ObjectId, Wait>> olderThan(Duration age) {
        Instant latest = Instant.now().minus(age);
        return waits.entrySet().stream()
                .filter(entry ->
                        entry.getValue().failed() || !entry.getValue().since().isAfter(latest))
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
                .sorted(Comparator.<Map.Entry<ObjectId, Wait>, Boolean>comparing(
                                entry -> !entry.getValue().failed())
                        .thenComparing(entry -> entry.getValue().since())
                        .thenComparing(Map.Entry::getKey));
    }

    private int holdsUp(ObjectId id) {
        return (int) graph.downstream(requireNonNull(tasks.get(id))).stream()
                .filter(task -> task instanceof Task.Apply || task instanceof Task.Prune)
                .count();
    }
}
