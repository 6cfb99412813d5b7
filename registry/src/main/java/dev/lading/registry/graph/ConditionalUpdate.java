package dev.lading.registry.graph;

import java.util.List;
import java.util.stream.Collectors;

/** An update with risks, and its Recommended condition. No risk can be ruled out, so it is never taken unasked. */
public record ConditionalUpdate(GraphRelease release, List<Risk> risks) {
    public ConditionalUpdate {
        risks = List.copyOf(risks);
    }

    /** "False" or "Unknown". */
    public String recommended() {
        return risks.stream().anyMatch(Risk::certainlyApplies) ? "False" : "Unknown";
    }

    public String reason() {
        List<String> reasons =
                risks.stream().map(ConditionalUpdate::reason).distinct().toList();
        return reasons.size() == 1 ? reasons.getFirst() : "MultipleReasons";
    }

    private static String reason(Risk risk) {
        if (!risk.certainlyApplies()) {
            return "EvaluationFailed";
        }
        return risk.name().matches("[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?") ? risk.name() : "ExposedToRisks";
    }

    public String message() {
        return risks.stream()
                .map(risk -> (risk.certainlyApplies() ? "" : "Could not evaluate exposure to " + risk.name() + ": ")
                        + risk.message() + " " + risk.url())
                .collect(Collectors.joining("\n\n"));
    }
}
