package dev.lading.payload.select;

import dev.lading.payload.Annotations;
import dev.lading.payload.Manifest;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The optional parts of an OpenShift release. */
public final class Capabilities {
    public static final String CURRENT = "vCurrent";

    private record Baseline(String name, List<String> adds) {}

    private static final List<Baseline> BASELINES = List.of(
            new Baseline("None", List.of()),
            new Baseline("v4.11", List.of("baremetal", "marketplace", "openshift-samples", "MachineAPI")),
            new Baseline("v4.12", List.of("Console", "Insights", "Storage", "CSISnapshot")),
            new Baseline("v4.13", List.of("NodeTuning")),
            new Baseline("v4.14", List.of("Build", "DeploymentConfig", "ImageRegistry")),
            new Baseline("v4.15", List.of("OperatorLifecycleManager", "CloudCredential")),
            new Baseline("v4.16", List.of("Ingress", "CloudControllerManager")),
            new Baseline("v4.17", List.of()),
            new Baseline("v4.18", List.of("OperatorLifecycleManagerV1")),
            new Baseline(CURRENT, List.of("CompatibilityRequirements", "ClusterAPI")));

    private Capabilities() {}

    public static Set<String> known() {
        return enabledBy(CURRENT, List.of());
    }

    /**
     * A baseline set (empty means {@code vCurrent}) with further capabilities, sorted. These may be a payload's own.
     *
     * @throws IllegalArgumentException for an unknown baseline
     */
    public static Set<String> enabledBy(String baselineSet, Collection<String> additional) {
        Set<String> enabled = new TreeSet<>(additional);
        for (Baseline baseline : BASELINES) {
            enabled.addAll(baseline.adds);
            if (baseline.name.equals(baselineSet.isEmpty() ? CURRENT : baselineSet)) {
                return Collections.unmodifiableSet(enabled);
            }
        }
        throw new IllegalArgumentException("\"" + baselineSet + "\" is not a capability set; choose from "
                + BASELINES.stream().map(Baseline::name).collect(Collectors.joining(", ")));
    }

    /** The capabilities that a manifest needs, all of them. */
    public static Set<String> of(Manifest manifest) {
        return new TreeSet<>(Rules.parts(manifest.annotation(Annotations.CAPABILITY), "\\+"));
    }
}
