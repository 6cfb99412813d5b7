package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready when every replica is, and those that the update strategy reaches are updated. */
final class StatefulSetRule {
    private StatefulSetRule() {}

    static Verdict of(JsonNode live) {
        long wanted = Replicas.wanted(live);
        long toUpdate = Replicas.updatesOnDelete(live) ? 0 : wanted - Replicas.partition(live);
        // Servers without minReadySeconds do not count available replicas.
        String ready = live.at("/spec/minReadySeconds").asLong(0) > 0 ? "availableReplicas" : "readyReplicas";
        return Replicas.atLeast(Replicas.count(live, "updatedReplicas"), toUpdate, "updated")
                .or(() -> Replicas.atLeast(Replicas.count(live, ready), wanted, "available"))
                .or(() -> Replicas.noneBeyond(Replicas.count(live, "replicas"), wanted))
                .orElse(Verdict.READY);
    }
}
