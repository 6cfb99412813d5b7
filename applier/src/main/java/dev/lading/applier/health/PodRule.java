package dev.lading.applier.health;

import dev.lading.applier.kube.Meta;
import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/** Ready when it says so, or has run to a successful end. */
final class PodRule {
    private PodRule() {}

    static Verdict of(JsonNode live) {
        String phase = Json.text(live, "/status/phase");
        if (phase.equals("Succeeded")) {
            return Verdict.READY;
        }
        if (phase.equals("Failed")) {
            return new Verdict.Failed("PodFailed", new StatusCondition(live.path("status")).explain("has failed"));
        }
        StatusCondition ready = StatusCondition.of(live, "Ready");
        if (Generations.lags(Generations.observed(live, ready), Meta.generation(live))) {
            return Generations.notObserved(Meta.generation(live));
        }
        return ready.isTrue() ? Verdict.READY : new Verdict.Waiting("PodNotReady", ready.explain("is not ready"));
    }
}
