package dev.lading.applier.options;

import dev.lading.payload.select.Capabilities;
import dev.lading.payload.select.Profile;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which of a payload's manifests the user asked for. An empty value is not a choice: the release keeps what it was
 * given before, or else what the cluster says, or else the default.
 */
public record Choices(
        String clusterProfile,
        String exclude,
        String featureSet,
        Set<String> featureGates,
        String baselineCapabilitySet,
        Set<String> capabilities) {
    public static final Choices NONE = new Choices("", "", "", Set.of(), "", Set.of());

    /** @throws IllegalArgumentException for an unknown feature set or baseline */
    public Choices {
        featureGates = Collections.unmodifiableSet(new TreeSet<>(featureGates));
        capabilities = Collections.unmodifiableSet(new TreeSet<>(capabilities));
        var _ = Profile.defaults().withFeatureSet(featureSet);
        var _ = Capabilities.enabledBy(baselineCapabilitySet, capabilities);
    }

    /** These choices, with the gaps filled from {@code other}. Capabilities add up, since none is ever turned off. */
    public Choices orElse(Choices other) {
        return new Choices(
                either(clusterProfile, other.clusterProfile),
                either(exclude, other.exclude),
                either(featureSet, other.featureSet),
                featureGates.isEmpty() ? other.featureGates : featureGates,
                either(baselineCapabilitySet, other.baselineCapabilitySet),
                Stream.concat(capabilities.stream(), other.capabilities.stream())
                        .collect(Collectors.toSet()));
    }

    public Profile profile() {
        return new Profile(
                either(clusterProfile, Profile.DEFAULT_CLUSTER_PROFILE),
                exclude,
                featureSet,
                featureGates,
                Capabilities.enabledBy(baselineCapabilitySet, capabilities));
    }

    private static String either(String first, String second) {
        return first.isEmpty() ? second : first;
    }
}
