package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready with exactly the wanted replicas, all available. */
final class ReplicaSetRule {
    private ReplicaSetRule() {}

    static Verdict of(JsonNode live) {
        long wanted = Replicas.wanted(live);
        return Replicas.atLeast(Replicas.count(live, "availableReplicas"), wanted, "available")
                .or(() -> Replicas.noneBeyond(Replicas.count(live, "replicas"), wanted))
                .orElse(Verdict.READY);
    }
}
