package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready when every node that should run a Pod has an available one, updated unless that waits for a delete. */
final class DaemonSetRule {
    private DaemonSetRule() {}

    static Verdict of(JsonNode live) {
        long wanted = Rollout.count(live, "desiredNumberScheduled");
        long toUpdate = Rollout.updatesOnDelete(live) ? 0 : wanted;
        return Rollout.atLeast(Rollout.count(live, "updatedNumberScheduled"), toUpdate, "updated")
                .or(() -> Rollout.atLeast(Rollout.count(live, "numberAvailable"), wanted, "available"))
                .orElse(Verdict.READY);
    }
}
