package dev.lading.applier.operator;

import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.ObjectId;
import java.util.Set;

/** The parts of a ClusterVersion's spec that decide which objects a plan covers. */
record Selection(String baseline, Set<String> capabilities, Set<ObjectId> unmanaged) {
    static Selection of(ClusterVersion version) {
        ClusterVersion usable = Validity.usable(version);
        return new Selection(usable.baselineCapabilitySet(), usable.additionalCapabilities(), usable.unmanaged());
    }

    static Selection of(Plan plan) {
        return of(plan.installed().version().orElse(VersionBook.NONE));
    }

    boolean sameCapabilities(Selection other) {
        return baseline.equals(other.baseline) && capabilities.equals(other.capabilities);
    }
}
