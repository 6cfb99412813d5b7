package dev.lading.applier.health;

import dev.lading.payload.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** CVO's checks in CVO's order, except that a first install waits for the expected versions too. */
final class ClusterOperatorRule {
    private ClusterOperatorRule() {}

    static Verdict of(JsonNode live, Expectation expected) {
        String operator = "Cluster operator " + Json.text(live, "/metadata/name");
        if (expected.operatorVersions().isEmpty()) {
            return new Verdict.Failed("ClusterOperatorNoVersions", operator + " does not declare expected versions");
        }
        StatusCondition available = StatusCondition.of(live, "Available");
        if (!available.isTrue()) {
            return new Verdict.Waiting(
                    "ClusterOperatorNotAvailable", explain(available, operator + " is not available", "Available"));
        }
        StatusCondition degraded = StatusCondition.of(live, "Degraded");
        if (!degraded.isFalse() && !expected.initializing()) {
            return new Verdict.Waiting(
                    "ClusterOperatorDegraded", explain(degraded, operator + " is degraded", "Degraded"));
        }
        String behind = versionsBehind(live, expected.operatorVersions());
        return behind.isEmpty()
                ? Verdict.READY
                : new Verdict.Waiting("ClusterOperatorUpdating", operator + " is updating versions: " + behind);
    }

    private static String explain(StatusCondition condition, String statement, String type) {
        return condition.isPresent() ? condition.explain(statement) : statement + ": it has not reported " + type;
    }

    private static String versionsBehind(JsonNode live, Map<String, String> expected) {
        Map<String, String> reported = new HashMap<>();
        Json.items(live, "/status/versions")
                .forEach(item -> reported.put(Json.text(item, "/name"), Json.text(item, "/version")));
        return new TreeMap<>(expected)
                .entrySet().stream()
                        .filter(want -> !want.getValue().equals(reported.get(want.getKey())))
                        .map(want -> want.getKey() + " is " + reported.getOrDefault(want.getKey(), "unreported")
                                + ", not " + want.getValue())
                        .collect(Collectors.joining("; "));
    }
}
