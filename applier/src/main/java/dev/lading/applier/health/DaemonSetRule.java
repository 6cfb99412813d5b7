package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready when every node that should run a Pod has an available one, updated unless that waits for a delete. */
final class DaemonSetRule {
    private DaemonSetRule() {}

    static Verdict of(JsonNode live) {
        long wanted = Replicas.count(live, "desiredNumberScheduled");
        long toUpdate = Replicas.updatesOnDelete(live) ? 0 : wanted;
        return Replicas.atLeast(Replicas.count(live, "updatedNumberScheduled"), toUpdate, "updated")
                .or(() -> Replicas.atLeast(Replicas.count(live, "numberAvailable"), wanted, "available"))
                .orElse(Verdict.READY);
    }
}
