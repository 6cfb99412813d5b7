package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready with exactly the wanted replicas, all available. */
final class ReplicaSetRule {
    private ReplicaSetRule() {}

    static Verdict of(JsonNode live) {
        long wanted = Rollout.wanted(live);
        return Rollout.atLeast(Rollout.count(live, "availableReplicas"), wanted, "available")
                .or(() -> Rollout.noneBeyond(Rollout.count(live, "replicas"), wanted))
                .orElse(Verdict.READY);
    }
}
