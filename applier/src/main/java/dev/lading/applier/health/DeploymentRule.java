package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready when every replica is updated and available and no old one is left. */
final class DeploymentRule {
    private DeploymentRule() {}

    static Verdict of(JsonNode live) {
        if (!(rollout(live) instanceof Verdict.Waiting waiting)) {
            return Verdict.READY;
        }
        if (Replicas.isPaused(live)) {
            return Verdict.NO_RULE;
        }
        // After a rollback the controller reports the new generation before it clears the old deadline.
        StatusCondition progressing = StatusCondition.of(live, "Progressing");
        if (progressing.reason().equals("ProgressDeadlineExceeded") && !Generations.predatesSpec(live, progressing)) {
            return new Verdict.Failed("WorkloadNotProgressing", "its progress deadline passed: " + waiting.message());
        }
        return StatusCondition.of(live, "ReplicaFailure").isTrue()
                ? new Verdict.Waiting("ReplicaFailure", waiting.message())
                : waiting;
    }

    private static Verdict rollout(JsonNode live) {
        long wanted = Replicas.wanted(live);
        long updated = Replicas.count(live, "updatedReplicas");
        long all = Replicas.count(live, "replicas");
        long available = Replicas.count(live, "availableReplicas");
        long surelyNewAndAvailable = Math.max(0, available - Math.max(0, all - updated));
        return Replicas.atLeast(updated, wanted, "updated")
                .or(() -> Replicas.atLeast(
                        surelyNewAndAvailable, wanted, all > updated ? "updated and available" : "available"))
                .or(() -> Replicas.noneBeyond(all, wanted))
                .orElse(Verdict.READY);
    }
}
