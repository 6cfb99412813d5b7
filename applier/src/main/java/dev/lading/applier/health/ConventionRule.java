package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** For any other kind: the Ready, Reconciling and Stalled conditions and observedGeneration, where it has them. */
final class ConventionRule {
    private ConventionRule() {}

    static Verdict of(JsonNode live, Expectation expected) {
        long awaited = Generations.awaited(live, expected);
        StatusCondition stalled = StatusCondition.of(live, "Stalled");
        if (stalled.isTrue()) {
            return isCurrent(live, stalled, awaited)
                    ? new Verdict.Failed("Stalled", stalled.explain("is stalled"))
                    : Generations.notObserved(awaited);
        }
        StatusCondition ready = StatusCondition.of(live, "Ready");
        if (Generations.lags(Generations.observed(live, ready), awaited)) {
            // Like a paused Deployment, one that is suspended is not going to be looked at.
            return live.at("/spec/suspend").booleanValue(false) ? Verdict.NO_RULE : Generations.notObserved(awaited);
        }
        StatusCondition reconciling = StatusCondition.of(live, "Reconciling");
        if (reconciling.isTrue()) {
            return new Verdict.Waiting("Reconciling", reconciling.explain("is being reconciled"));
        }
        if (ready.isPresent() && !ready.isTrue()) {
            return new Verdict.Waiting("NotReady", ready.explain("is not ready"));
        }
        // A Ready that names no generation and is older than the spec proves nothing, and may never be rewritten.
        return ready.isTrue() && isCurrent(live, ready, awaited) ? Verdict.READY : Verdict.NO_RULE;
    }

    private static boolean isCurrent(JsonNode live, StatusCondition condition, long awaited) {
        long observed = Generations.observed(live, condition);
        return observed > 0 ? observed >= awaited : !Generations.predatesSpec(live, condition);
    }
}
