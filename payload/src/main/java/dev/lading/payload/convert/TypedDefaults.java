package dev.lading.payload.convert;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a trip through Go types does to a manifest. OpenShift's cluster-version-operator sends its manifests that way,
 * so their authors never learn that a required field is missing or that another does not exist.
 */
public final class TypedDefaults {
    private static final GroupKind CONSTRAINTS = new GroupKind("security.openshift.io", "SecurityContextConstraints");
    private static final List<String> CONSTRAINT_FLAGS = List.of(
            "allowHostDirVolumePlugin",
            "allowHostIPC",
            "allowHostNetwork",
            "allowHostPID",
            "allowHostPorts",
            "allowPrivilegedContainer",
            "readOnlyRootFilesystem");
    private static final List<String> CONSTRAINT_NULLS =
            List.of("allowedCapabilities", "defaultAddCapabilities", "priority", "requiredDropCapabilities", "volumes");

    /** Fields of authorization.openshift.io's bindings that linger in RBAC ones. */
    private static final List<String> LEGACY_SUBJECTS = List.of("userNames", "groupNames");

    private TypedDefaults() {}

    /** The manifest itself when it is of no kind that needs this. */
    public static Manifest fill(Manifest manifest) {
        GroupKind kind = manifest.id().groupKind();
        if (kind.equals(Kinds.CLUSTER_OPERATOR) && !manifest.tree().hasNonNull("spec")) {
            return manifest.edit(operator -> operator.putObject("spec"));
        }
        if (kind.equals(CONSTRAINTS)) {
            return manifest.edit(TypedDefaults::fillConstraints);
        }
        if (Kinds.BINDINGS.contains(kind) && LEGACY_SUBJECTS.stream().anyMatch(manifest.tree()::has)) {
            return manifest.edit(binding -> binding.remove(LEGACY_SUBJECTS));
        }
        return manifest;
    }

    private static void fillConstraints(ObjectNode constraints) {
        CONSTRAINT_FLAGS.forEach(field -> Trees.setDefault(constraints, field, false));
        CONSTRAINT_NULLS.forEach(field -> constraints.putIfAbsent(field, constraints.nullNode()));
    }
}
