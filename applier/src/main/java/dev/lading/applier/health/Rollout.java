package dev.lading.applier.health;

import dev.lading.payload.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The counts that every workload's rule reads, and the ways in which they fall short. */
final class Rollout {
    private Rollout() {}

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
