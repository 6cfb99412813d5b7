package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready when every replica is, and those that the update strategy reaches are updated. */
final class StatefulSetRule {
    private StatefulSetRule() {}

    static Verdict of(JsonNode live) {
        long wanted = Rollout.wanted(live);
        long partition = live.at("/spec/updateStrategy/rollingUpdate/partition").asLong(0);
        long toUpdate = Rollout.updatesOnDelete(live) ? 0 : wanted - partition;
        // Servers without minReadySeconds do not count available replicas.
        String ready = live.at("/spec/minReadySeconds").asLong(0) > 0 ? "availableReplicas" : "readyReplicas";
        return Rollout.atLeast(Rollout.count(live, "updatedReplicas"), toUpdate, "updated")
                .or(() -> Rollout.atLeast(Rollout.count(live, ready), wanted, "available"))
                .or(() -> Rollout.noneBeyond(Rollout.count(live, "replicas"), wanted))
                .orElse(Verdict.READY);
    }
}
