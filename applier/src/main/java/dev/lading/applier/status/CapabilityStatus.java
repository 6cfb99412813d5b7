package dev.lading.applier.status;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/**
 * Records capabilities. OpenShift's CRD refuses a status that names one outside its list, so other enabled ones go
 * into a condition's message, which every CRD keeps.
 */
final class CapabilityStatus {
    static final String EXTRA = "ExtraCapabilities";

    private static final String EXTRA_PREFIX = "Also enabled: ";
    private static final String SEPARATOR = ", ";

    /** The names that every variant of the CRD allows, from OpenShift 4.18 on. */
    private static final Set<String> SCHEMA_ENUM = Set.of(
            "baremetal",
            "marketplace",
            "openshift-samples",
            "MachineAPI",
            "Console",
            "Insights",
            "Storage",
            "CSISnapshot",
            "NodeTuning",
            "Build",
            "DeploymentConfig",
            "ImageRegistry",
            "OperatorLifecycleManager",
            "CloudCredential",
            "Ingress",
            "CloudControllerManager",
            "OperatorLifecycleManagerV1");

    private CapabilityStatus() {}

    static void write(Draft draft, Set<String> enabled, Set<String> known, Set<String> implicit) {
        ObjectNode node = draft.status().putObject("capabilities");
        putAllowed(node, "enabledCapabilities", enabled);
        putAllowed(node, "knownCapabilities", known);
        List<String> extra =
                enabled.stream().filter(name -> !SCHEMA_ENUM.contains(name)).toList();
        if (extra.isEmpty()) {
            draft.remove(EXTRA);
        } else {
            draft.setUnclipped(EXTRA, Condition.TRUE, "NotOpenShiftCapabilities", EXTRA_PREFIX + sorted(extra));
        }
        if (implicit.isEmpty()) {
            draft.set(
                    Condition.IMPLICIT_CAPABILITIES,
                    Condition.FALSE,
                    "AsExpected",
                    "Capabilities match configured spec");
        } else {
            draft.set(
                    Condition.IMPLICIT_CAPABILITIES,
                    Condition.TRUE,
                    "CapabilitiesImplicitlyEnabled",
                    "The following capabilities could not be disabled: " + sorted(implicit));
        }
    }

    static List<String> extraNames(Condition extra) {
        return extra.message().startsWith(EXTRA_PREFIX)
                ? List.of(extra.message().substring(EXTRA_PREFIX.length()).split(SEPARATOR, -1))
                : List.of();
    }

    private static void putAllowed(ObjectNode node, String field, Set<String> names) {
        names.stream()
                .filter(SCHEMA_ENUM::contains)
                .sorted()
                .forEach(name -> node.withArrayProperty(field).add(name));
    }

    private static String sorted(Collection<String> names) {
        return String.join(SEPARATOR, new TreeSet<>(names));
    }
}
