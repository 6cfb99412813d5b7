package dev.lading.applier.operator.records;

import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.ObjectId;
import java.util.Set;

/** The parts of a ClusterVersion's spec that decide which objects a plan covers. */
public record SpecSelection(String baseline, Set<String> capabilities, Set<ObjectId> unmanaged) {
    public static SpecSelection of(ClusterVersion version) {
        ClusterVersion usable = SpecValidation.usable(version);
        return new SpecSelection(usable.baselineCapabilitySet(), usable.additionalCapabilities(), usable.unmanaged());
    }

    public static SpecSelection of(Plan plan) {
        return of(plan.installed().version().orElse(ClusterVersionGuard.NONE));
    }

    public boolean sameCapabilities(SpecSelection other) {
        return baseline.equals(other.baseline) && capabilities.equals(other.capabilities);
    }
}
