package dev.lading.applier.health;

import dev.lading.applier.kube.Meta;
import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/** Tells a status about the current spec from one left over from an earlier spec. */
public final class Generations {
    private Generations() {}

    /** Whether a built-in workload's controller has seen its current spec. */
    public static boolean isObserved(JsonNode live) {
        return live.at("/status/observedGeneration").asLong(0) >= Math.max(1, Meta.generation(live));
    }

    /** Ours rather than the live one: without a status subresource, each status write raises the generation. */
    static long awaited(JsonNode live, Expectation expected) {
        return expected.generation() > 0 ? expected.generation() : Meta.generation(live);
    }

    /** The generation that a condition speaks of, or else its status; 0 when neither says. */
    static long observed(JsonNode live, StatusCondition condition) {
        long own = condition.node().path("observedGeneration").asLong(0);
        return own > 0 ? own : observed(live);
    }

    static long observed(JsonNode live) {
        return live.at("/status/observedGeneration").asLong(0);
    }

    /** Zero says nothing. Some CRDs, such as Flux's, default to -1 to say that no controller has been there yet. */
    static boolean lags(long observed, long awaited) {
        return observed != 0 && observed < awaited;
    }

    static Verdict notObserved(long generation) {
        return new Verdict.Waiting(
                "GenerationNotObserved", "its controller has not seen generation " + generation + " yet");
    }

    /** Whether a condition was last written no later than the spec, going by the times in managedFields. */
    static boolean predatesSpec(JsonNode live, StatusCondition condition) {
        String written =
                condition.node().path("lastUpdateTime").stringValue(Json.text(condition.node(), "/lastTransitionTime"));
        // Kubernetes timestamps are UTC and of one width, so they sort as text.
        return Meta.generation(live) > 1
                && !written.isEmpty()
                && Json.items(live, "/metadata/managedFields").stream()
                        .filter(entry -> entry.path("fieldsV1").has("f:spec"))
                        .anyMatch(entry -> Json.text(entry, "/time").compareTo(written) >= 0);
    }
}
