package dev.lading.applier.plan;

import dev.lading.applier.desired.Target;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The built-in kinds whose objects hold nothing that their manifest cannot bring back. */
public final class Stateless {
    private static final Set<GroupKind> KINDS = Map.ofEntries(
                    Map.entry(
                            "",
                            "ConfigMap Service ServiceAccount Pod ReplicationController LimitRange ResourceQuota Endpoints PodTemplate"),
                    Map.entry("apps", "Deployment DaemonSet ReplicaSet"),
                    Map.entry("batch", "Job CronJob"),
                    Map.entry("rbac.authorization.k8s.io", "Role RoleBinding ClusterRole ClusterRoleBinding"),
                    Map.entry("networking.k8s.io", "NetworkPolicy Ingress IngressClass"),
                    Map.entry("discovery.k8s.io", "EndpointSlice"),
                    Map.entry("autoscaling", "HorizontalPodAutoscaler"),
                    Map.entry("policy", "PodDisruptionBudget PodSecurityPolicy"),
                    Map.entry("scheduling.k8s.io", "PriorityClass"),
                    Map.entry("node.k8s.io", "RuntimeClass"),
                    Map.entry("apiregistration.k8s.io", "APIService"),
                    Map.entry("flowcontrol.apiserver.k8s.io", "FlowSchema PriorityLevelConfiguration"),
                    Map.entry(
                            "admissionregistration.k8s.io",
                            "MutatingWebhookConfiguration ValidatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"))
            .entrySet()
            .stream()
            .flatMap(group ->
                    Arrays.stream(group.getValue().split(" ", -1)).map(kind -> new GroupKind(group.getKey(), kind)))
            .collect(Collectors.toUnmodifiableSet());

    private Stateless() {}

    /** What deleting the whole live object could lose; empty when nothing. */
    public static Optional<String> whyNot(GroupKind kind, JsonNode live) {
        if (!KINDS.contains(kind)) {
            return Optional.of(
                    Target.isCustom(kind)
                            ? "a custom resource may stand for data"
                            : "a " + kind.kind() + " may hold data");
        }
        return kind.equals(Kinds.SERVICE) && Json.text(live, "/spec/type").equals("LoadBalancer")
                ? Optional.of("a LoadBalancer Service would lose its address")
                : Optional.empty();
    }
}
