package dev.lading.applier;

import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import java.util.stream.Collectors;

/** A plan that a check refuses. Nothing was written. */
public final class PreflightException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Plan plan;

    public PreflightException(Plan plan) {
        super(plan.refusals().stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.plan = plan;
    }

    public Plan plan() {
        return plan;
    }
}
