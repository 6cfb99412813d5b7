package dev.lading.applier.metrics;

import dev.lading.applier.health.StatusCondition;
import dev.lading.applier.status.Condition;
import dev.lading.payload.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The cluster-version-operator's series about ClusterOperators. */
final class OperatorSeries {
    private Map<String, JsonNode> operators = Map.of();
    private final Map<String, Map<String, Integer>> transitions = new HashMap<>();

    /** A condition that appears or goes counts as a transition; an operator's first sighting does not. */
    void saw(List<JsonNode> all) {
        Map<String, JsonNode> next = new HashMap<>();
        all.forEach(operator -> next.put(Json.text(operator, "/metadata/name"), operator));
        next.forEach((name, operator) -> {
            Map<String, String> before = statuses(operators.getOrDefault(name, operator));
            Map<String, String> now = statuses(operator);
            Stream.concat(before.keySet().stream(), now.keySet().stream())
                    .distinct()
                    .filter(type -> !Objects.equals(before.get(type), now.get(type)))
                    .forEach(type -> transitions
                            .computeIfAbsent(name, _ -> new HashMap<>())
                            .merge(type, 1, Integer::sum));
        });
        transitions.keySet().retainAll(next.keySet());
        operators = next;
    }

    void write(Samples out) {
        operators.forEach((name, operator) -> {
            StatusCondition available = StatusCondition.of(operator, Condition.AVAILABLE);
            String version = Json.items(operator, "/status/versions").stream()
                    .filter(entry -> Json.text(entry, "/name").equals("operator"))
                    .map(entry -> Json.text(entry, "/version"))
                    .findFirst()
                    .orElse("");
            out.set(
                    Gauge.CLUSTER_OPERATOR_UP,
                    available.isTrue(),
                    name,
                    version,
                    available.isPresent() ? available.reason() : "NoAvailableCondition");
            conditions(out, name, operator);
        });
        transitions.forEach((name, counts) -> counts.forEach(
                (type, count) -> out.set(Gauge.CLUSTER_OPERATOR_CONDITION_TRANSITIONS, count, name, type)));
    }

    static void conditions(Samples out, String name, JsonNode object) {
        Json.items(object, "/status/conditions").stream()
                .map(StatusCondition::new)
                .filter(condition -> condition.isTrue() || condition.isFalse())
                .forEach(condition -> out.set(
                        Gauge.CLUSTER_OPERATOR_CONDITIONS,
                        condition.isTrue(),
                        name,
                        Json.text(condition.node(), "/type"),
                        condition.reason()));
    }

    private static Map<String, String> statuses(JsonNode operator) {
        Map<String, String> statuses = new HashMap<>();
        Json.items(operator, "/status/conditions")
                .forEach(condition ->
                        statuses.putIfAbsent(Json.text(condition, "/type"), Json.text(condition, "/status")));
        return statuses;
    }
}
