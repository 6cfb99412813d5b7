package dev.lading.applier.rollout;

import dev.lading.applier.kube.Call;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Progress;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Something that happened in a run. Events come one at a time, from any thread, and their text is redacted. */
public sealed interface Event {
    /** The plan passed preflight and is about to be carried out. */
    record Started(Plan plan) implements Event {}

    /** {@code overrode} has, by field manager, the fields that the write took back. */
    record Applied(ObjectId object, int level, Action action, Duration took, Map<String, List<String>> overrode)
            implements Event {}

    /** An awaited object is ready or, when not {@code checked}, has no health rule. */
    record Settled(ObjectId object, int level, boolean checked) implements Event {}

    record Pruned(ObjectId object) implements Event {}

    record Retried(ObjectId object, String reason, String message) implements Event {}

    record Failed(ObjectId object, String reason, String message) implements Event {}

    /** At most ten times a second, and only when something has changed. */
    record Progressed(Progress progress) implements Event {}

    /** The ClusterVersion as stored. Unlike that of {@link Progressed}, its percentage survives a crash. */
    record StatusWritten(ClusterVersion version) implements Event {}

    record StatusWriteFailed(String message) implements Event {}

    record Called(Call call) implements Event {}

    /** Something that a person should know, which stops nothing. */
    record Notice(String message) implements Event {}

    record Finished(Outcome outcome) implements Event {}
}
