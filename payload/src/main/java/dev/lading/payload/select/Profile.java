package dev.lading.payload.select;

import java.util.List;
import java.util.Set;

/**
 * The kind of cluster that manifests are selected for.
 *
 * @param exclude the id in {@code exclude.release.openshift.io/<id>}; empty for none
 * @param featureSet one of {@link #FEATURE_SETS}; empty means {@code Default}
 * @param featureGates the enabled ones
 * @param capabilities the enabled ones
 */
public record Profile(
        String clusterProfile, String exclude, String featureSet, Set<String> featureGates, Set<String> capabilities) {
    public static final String DEFAULT_CLUSTER_PROFILE = "self-managed-high-availability";
    public static final List<String> FEATURE_SETS =
            List.of("Default", "TechPreviewNoUpgrade", "DevPreviewNoUpgrade", "CustomNoUpgrade", "OKD");

    /** @throws IllegalArgumentException for an unknown feature set */
    public Profile {
        featureSet = featureSet.isEmpty() ? FEATURE_SETS.getFirst() : featureSet;
        if (!FEATURE_SETS.contains(featureSet)) {
            throw new IllegalArgumentException(
                    "\"" + featureSet + "\" is not a feature set; choose from " + String.join(", ", FEATURE_SETS));
        }
        featureGates = Set.copyOf(featureGates);
        capabilities = Set.copyOf(capabilities);
    }

    public static Profile defaults() {
        return new Profile(DEFAULT_CLUSTER_PROFILE, "", "", Set.of(), Capabilities.known());
    }

    public Profile withFeatureSet(String value) {
        return new Profile(clusterProfile, exclude, value, featureGates, capabilities);
    }

    public Profile withCapabilities(Set<String> value) {
        return new Profile(clusterProfile, exclude, featureSet, featureGates, value);
    }
}
