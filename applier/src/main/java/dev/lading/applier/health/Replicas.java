package dev.lading.applier.health;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The counts that every workload's rule reads, and the ways in which they fall short. */
public final class Replicas {
    /** The kinds that replace their Pods when their template changes. */
    public static final Set<GroupKind> ROLLED_OUT = Set.of(Kinds.DEPLOYMENT, Kinds.STATEFUL_SET, Kinds.DAEMON_SET);

    private Replicas() {}

    /** Whether a new template reaches some Pods only when a person says so. */
    public static boolean updateIsHeld(JsonNode workload) {
        return isPaused(workload) || updatesOnDelete(workload) || partition(workload) > 0;
    }

    /** Whether Pods of an earlier template may be running. */
    public static boolean mayIncludeOld(JsonNode live) {
        return !Generations.isObserved(live)
                || count(live, "updatedReplicas") < count(live, "replicas")
                || count(live, "updatedNumberScheduled") < count(live, "currentNumberScheduled");
    }

    static boolean isPaused(JsonNode workload) {
        return workload.at("/spec/paused").booleanValue(false);
    }

    static long partition(JsonNode workload) {
        return workload.at("/spec/updateStrategy/rollingUpdate/partition").asLong(0);
    }

    static long wanted(JsonNode live) {
        return live.at("/spec/replicas").asLong(1);
    }

    static long count(JsonNode live, String statusField) {
        return live.path("status").path(statusField).asLong(0);
    }

    static boolean updatesOnDelete(JsonNode live) {
        return Json.text(live, "/spec/updateStrategy/type").equals("OnDelete");
    }

    static Optional<Verdict> atLeast(long have, long want, String state) {
        return unless(have >= want, have + " of " + want + " Pods " + state);
    }

    static Optional<Verdict> noneBeyond(long have, long want) {
        return unless(have <= want, have - want == 1 ? "1 old Pod still runs" : (have - want) + " old Pods still run");
    }

    private static Optional<Verdict> unless(boolean fine, String message) {
        return fine ? Optional.empty() : Optional.of(new Verdict.Waiting("RollingOut", message));
    }
}
