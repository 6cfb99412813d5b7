package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready when every replica is updated and available and no old one is left. */
final class DeploymentRule {
    private DeploymentRule() {}

    static Verdict of(JsonNode live) {
        if (!(rollout(live) instanceof Verdict.Waiting waiting)) {
            return Verdict.READY;
        }
        if (live.at("/spec/paused").booleanValue(false)) {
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
        long wanted = Rollout.wanted(live);
        long updated = Rollout.count(live, "updatedReplicas");
        long all = Rollout.count(live, "replicas");
        long available = Rollout.count(live, "availableReplicas");
        long surelyNewAndAvailable = Math.max(0, available - Math.max(0, all - updated));
        return Rollout.atLeast(updated, wanted, "updated")
                .or(() -> Rollout.atLeast(
                        surelyNewAndAvailable, wanted, all > updated ? "updated and available" : "available"))
                .or(() -> Rollout.noneBeyond(all, wanted))
                .orElse(Verdict.READY);
    }
}
