package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready once established. */
final class CrdRule {
    private CrdRule() {}

    static Verdict of(JsonNode live) {
        if (StatusCondition.of(live, "Established").isTrue()) {
            return Verdict.READY;
        }
        StatusCondition names = StatusCondition.of(live, "NamesAccepted");
        if (names.isFalse() && !Generations.predatesSpec(live, names)) {
            return new Verdict.Failed("NamesNotAccepted", names.explain("its names conflict with another CRD's"));
        }
        return new Verdict.Waiting("NotEstablished", "is not established yet");
    }
}
