package dev.lading.applier.health;

import dev.lading.payload.FieldPath;
import dev.lading.payload.ReadyRule;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The condition or field value that a payload's author asked to wait for. */
final class DeclaredRule {
    private DeclaredRule() {}

    static Verdict of(JsonNode live, ReadyRule rule, Expectation expected) {
        long awaited = Generations.awaited(live, expected);
        return switch (rule) {
            case ReadyRule.Condition(String type, String status) -> condition(live, type, status, awaited);
            case ReadyRule.Field(FieldPath path, String value) -> field(live, path, value, awaited);
        };
    }

    private static Verdict condition(JsonNode live, String type, String status, long awaited) {
        StatusCondition found = StatusCondition.of(live, type);
        if (Generations.lags(Generations.observed(live, found), awaited)) {
            return Generations.notObserved(awaited);
        }
        if (found.is(status)) {
            return Verdict.READY;
        }
        String state = found.isPresent() ? found.status() : "not reported";
        return new Verdict.Waiting(
                "ConditionNotMet", found.explain("condition " + type + " is " + state + ", wanted " + status));
    }

    private static Verdict field(JsonNode live, FieldPath path, String value, long awaited) {
        if (Generations.lags(Generations.observed(live), awaited)) {
            return Generations.notObserved(awaited);
        }
        List<JsonNode> found = path.find(live);
        Optional<JsonNode> other = found.stream()
                .filter(node -> !node.isValueNode() || !node.asString("").equals(value))
                .findFirst();
        if (!found.isEmpty() && other.isEmpty()) {
            return Verdict.READY;
        }
        // Only status is shown: the rest of an object may be a Secret's data.
        String state = other.map(node ->
                        node.isValueNode() && path.toString().startsWith("status") ? node.toString() : "something else")
                .orElse("not set");
        return new Verdict.Waiting("FieldNotMet", path + " is " + state + ", wanted " + value);
    }
}
