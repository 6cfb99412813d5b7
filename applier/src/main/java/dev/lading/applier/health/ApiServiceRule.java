package dev.lading.applier.health;

import tools.jackson.databind.JsonNode;

/** Ready once the API server can reach its backend. */
final class ApiServiceRule {
    private ApiServiceRule() {}

    static Verdict of(JsonNode live) {
        StatusCondition available = StatusCondition.of(live, "Available");
        return available.isTrue()
                ? Verdict.READY
                : new Verdict.Waiting("APIServiceNotAvailable", available.explain("is not available"));
    }
}
