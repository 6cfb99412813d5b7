package dev.lading.payload;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which kinds are namespaced, as far as can be known without a cluster. */
public final class Scopes {
    /** Each line is a group, its namespaced kinds and its cluster-scoped kinds. */
    private static final String TABLE = """
            | Binding ConfigMap Endpoints Event LimitRange PersistentVolumeClaim Pod PodTemplate \
            ReplicationController ResourceQuota Secret Service ServiceAccount \
            | ComponentStatus Namespace Node PersistentVolume
            admissionregistration.k8s.io | | MutatingAdmissionPolicy MutatingAdmissionPolicyBinding \
            MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding \
            ValidatingWebhookConfiguration
            apiextensions.k8s.io | | CustomResourceDefinition
            apiregistration.k8s.io | | APIService
            apps | ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet |
            autoscaling | HorizontalPodAutoscaler |
            batch | CronJob Job |
            certificates.k8s.io | PodCertificateRequest | CertificateSigningRequest ClusterTrustBundle
            config.openshift.io | | ClusterOperator ClusterVersion
            coordination.k8s.io | Lease LeaseCandidate |
            discovery.k8s.io | EndpointSlice |
            events.k8s.io | Event |
            extensions | DaemonSet Deployment Ingress NetworkPolicy ReplicaSet | PodSecurityPolicy
            flowcontrol.apiserver.k8s.io | | FlowSchema PriorityLevelConfiguration
            networking.k8s.io | Ingress NetworkPolicy | IngressClass IPAddress ServiceCIDR
            node.k8s.io | | RuntimeClass
            policy | PodDisruptionBudget | PodSecurityPolicy
            rbac.authorization.k8s.io | Role RoleBinding | ClusterRole ClusterRoleBinding
            resource.k8s.io | ResourceClaim ResourceClaimTemplate | DeviceClass DeviceTaintRule ResourceSlice
            scheduling.k8s.io | | PriorityClass
            storage.k8s.io | CSIStorageCapacity | CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass
            """;

    private static final Map<GroupKind, Boolean> BUILT_IN = builtIn();

    private final Map<GroupKind, Boolean> namespaced = new HashMap<>();

    private Scopes() {}

    /** Knows the built-in kinds and those of the CRDs among these manifests. */
    public static Scopes of(List<Manifest> manifests) {
        Scopes scopes = new Scopes();
        for (Manifest manifest : manifests) {
            if (manifest.id().is(Kinds.CRD)) {
                scopes.namespaced.put(
                        definedBy(manifest),
                        !Json.text(manifest.tree(), "/spec/scope").equals("Cluster"));
            }
        }
        scopes.namespaced.putAll(BUILT_IN);
        return scopes;
    }

    /** The kind that a CRD defines. */
    public static GroupKind definedBy(Manifest crd) {
        return new GroupKind(Json.text(crd.tree(), "/spec/group"), Json.text(crd.tree(), "/spec/names/kind"));
    }

    public static Set<GroupKind> builtInKinds() {
        return BUILT_IN.keySet();
    }

    /** Empty for a kind that only a cluster can tell. */
    public Optional<Boolean> namespaced(GroupKind kind) {
        return Optional.ofNullable(namespaced.get(kind));
    }

    /** Sets a missing namespace, or strips a cluster-scoped object's stray one. */
    public static Manifest place(Manifest manifest, boolean namespaced, String defaultNamespace) {
        if (namespaced && manifest.id().namespace().isEmpty()) {
            return manifest.edit(tree -> tree.withObjectProperty("metadata").put("namespace", defaultNamespace));
        }
        if (!namespaced && manifest.tree().path("metadata").has("namespace")) {
            return manifest.edit(tree -> tree.withObjectProperty("metadata").remove("namespace"));
        }
        return manifest;
    }

    private static Map<GroupKind, Boolean> builtIn() {
        Map<GroupKind, Boolean> namespaced = new HashMap<>();
        TABLE.lines().map(line -> line.split("\\|", -1)).forEach(columns -> {
            add(namespaced, columns[0].strip(), columns[1], true);
            add(namespaced, columns[0].strip(), columns[2], false);
        });
        return Map.copyOf(namespaced);
    }

    private static void add(Map<GroupKind, Boolean> namespaced, String group, String kinds, boolean inNamespace) {
        for (String kind : kinds.split(" ", -1)) {
            if (!kind.isEmpty()) {
                namespaced.put(new GroupKind(group, kind), inNamespace);
            }
        }
    }
}
