package dev.lading.applier.health;

import dev.lading.payload.ReadyRule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an object is measured against.
 *
 * @param generation the one that our write returned; 0 for whichever is live
 * @param rule the payload's own rule, which replaces the built-in one
 * @param operatorVersions the versions that a ClusterOperator's manifest declares
 * @param initializing whether this is a first install, when a degraded ClusterOperator holds nothing up
 */
public record Expectation(
        long generation, @Nullable ReadyRule rule, Map<String, String> operatorVersions, boolean initializing) {
    public Expectation {
        operatorVersions = Map.copyOf(operatorVersions);
    }

    public static Expectation at(long generation) {
        return new Expectation(generation, null, Map.of(), false);
    }
}
