package dev.lading.payload.select;

import dev.lading.payload.Annotations;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Payload;
import dev.lading.payload.SemVer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The cluster-version operator's rules of inclusion, capabilities aside. */
record Rules(Payload payload, Profile profile) {
    private static final ObjectId CVO =
            ObjectId.of(Kinds.DEPLOYMENT, "openshift-cluster-version", "cluster-version-operator");
    private static final GroupKind FEATURE_GATE = new GroupKind("config.openshift.io", "FeatureGate");

    Optional<String> reasonToExclude(Manifest manifest) {
        return excludedById(manifest)
                .or(() -> otherProfile(manifest))
                .or(() -> otherFeatureSet(manifest))
                .or(() -> unmetFeatureGate(manifest))
                .or(() -> otherMajorVersion(manifest))
                .or(() -> when(
                        payload.layout() == Layout.OPENSHIFT && manifest.id().equals(CVO),
                        "is the cluster-version operator, whose job Lading does"));
    }

    private Optional<String> excludedById(Manifest manifest) {
        String key = Annotations.EXCLUDE_PREFIX + profile.exclude();
        return when(!profile.exclude().isEmpty() && setting(manifest, key).equals("true"), "has " + key);
    }

    private Optional<String> otherProfile(Manifest manifest) {
        String key = Annotations.INCLUDE_PREFIX + profile.clusterProfile();
        boolean applies = payload.layout() == Layout.OPENSHIFT
                || annotations(manifest).propertyNames().stream()
                        .anyMatch(name -> name.startsWith(Annotations.INCLUDE_PREFIX));
        return when(applies && !setting(manifest, key).equals("true"), "lacks " + key + ": \"true\"");
    }

    private Optional<String> otherFeatureSet(Manifest manifest) {
        if (!annotations(manifest).has(Annotations.FEATURE_SET)) {
            return Optional.empty();
        }
        List<String> sets = parts(setting(manifest, Annotations.FEATURE_SET), ",");
        return sets.stream()
                .filter(set -> !Profile.FEATURE_SETS.contains(set))
                .findFirst()
                .map(set -> "names the unknown feature set " + set)
                .or(() -> when(
                        !sets.contains(profile.featureSet()),
                        "is for feature set " + String.join(" or ", sets) + ", not " + profile.featureSet()));
    }

    private Optional<String> unmetFeatureGate(Manifest manifest) {
        List<String> gates = parts(setting(manifest, Annotations.FEATURE_GATE), ",");
        if (!gates.isEmpty() && annotations(manifest).has(Annotations.FEATURE_SET)) {
            return Optional.of("names both a feature set and a feature gate");
        }
        for (String gate : gates) {
            boolean wanted = !gate.startsWith("-");
            String name = wanted ? gate : gate.substring(1);
            if (profile.featureGates().contains(name) != wanted) {
                return Optional.of("needs feature gate " + name + (wanted ? " enabled" : " disabled"));
            }
        }
        return Optional.empty();
    }

    private Optional<String> otherMajorVersion(Manifest manifest) {
        List<String> majors = parts(setting(manifest, Annotations.MAJOR_VERSION), ",");
        if (majors.isEmpty()) {
            return Optional.empty();
        }
        if (!manifest.id().is(Kinds.CRD) && !manifest.id().is(FEATURE_GATE)) {
            return Optional.of("has " + Annotations.MAJOR_VERSION + ", which only CRDs and FeatureGates may have");
        }
        if (!majors.stream().allMatch(major -> major.matches("-?\\d+"))) {
            return Optional.of("has a " + Annotations.MAJOR_VERSION + " that is not a list of numbers");
        }
        boolean onlyRefusals = majors.stream().allMatch(major -> major.startsWith("-"));
        return Optional.ofNullable(payload.metadata())
                .flatMap(metadata -> SemVer.parse(metadata.version()))
                .map(version -> Long.toString(version.major()))
                .filter(major -> majors.contains("-" + major) || !(onlyRefusals || majors.contains(major)))
                .map(major -> "is not for major version " + major);
    }

    static List<String> parts(String text, String separator) {
        return Arrays.stream(text.split(separator, -1))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** An unquoted {@code true} selects too, so that lint refuses the manifest instead of it quietly going missing. */
    private static String setting(Manifest manifest, String key) {
        return annotations(manifest).path(key).asString("");
    }

    private static JsonNode annotations(Manifest manifest) {
        return manifest.tree().path("metadata").path("annotations");
    }

    private static Optional<String> when(boolean condition, String reason) {
        return condition ? Optional.of(reason) : Optional.empty();
    }
}
