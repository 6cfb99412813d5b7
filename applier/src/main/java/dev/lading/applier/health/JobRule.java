package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready once complete. A failed Pod is no failure while the Job has retries left. */
final class JobRule {
    private JobRule() {}

    static Verdict of(JsonNode live) {
        if (StatusCondition.of(live, "Complete").isTrue()) {
            return Verdict.READY;
        }
        StatusCondition failed = StatusCondition.of(live, "Failed");
        if (failed.isTrue()) {
            return new Verdict.Failed("JobFailed", failed.explain("has failed"));
        }
        if (live.at("/spec/suspend").booleanValue(false)) {
            return new Verdict.Waiting("JobSuspended", "is suspended");
        }
        long failures = Replicas.count(live, "failed");
        return new Verdict.Waiting(
                "JobRunning",
                Replicas.count(live, "succeeded") + " of "
                        + live.at("/spec/completions").asLong(1) + " Pods succeeded"
                        + (failures > 0 ? ", " + failures + " failed" : ""));
    }
}
