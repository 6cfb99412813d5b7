package dev.lading.payload.convert;

import static dev.lading.payload.convert.ApiVersion.SAME_FIELDS;
import static dev.lading.payload.convert.ApiVersion.old;
import static dev.lading.payload.convert.ApiVersion.optIn;
import static dev.lading.payload.convert.ApiVersion.stable;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The versions that built-in kinds have had. */
final class ApiHistory {
    private static final String EXTENSIONS = "extensions/v1beta1";
    private static final String FLOW_CONTROL = "flowcontrol.apiserver.k8s.io/";

    private ApiHistory() {}

    /** A kind's versions, newest first; none for a kind that never moved. */
    static List<ApiVersion> of(String kind) {
        return switch (kind) {
            case "CustomResourceDefinition" -> graduated("apiextensions.k8s.io", 22, Crds::toV1);
            case "Deployment" ->
                List.of(
                        stable("apps/v1"),
                        old("apps/v1beta2", 16),
                        old("apps/v1beta1", 16, Workloads::appsDeployment),
                        old(EXTENSIONS, 16, Workloads::extensionsDeployment));
            case "DaemonSet" ->
                List.of(stable("apps/v1"), old("apps/v1beta2", 16), old(EXTENSIONS, 16, Workloads::updatedOnDelete));
            case "StatefulSet" ->
                List.of(
                        stable("apps/v1"),
                        old("apps/v1beta2", 16),
                        old("apps/v1beta1", 16, Workloads::updatedOnDelete));
            case "ReplicaSet" ->
                List.of(stable("apps/v1"), old("apps/v1beta2", 16), old(EXTENSIONS, 16, Workloads::selectTemplate));
            case "CronJob" ->
                List.of(
                        stable("batch/v1", 21),
                        old("batch/v1beta1", 25),
                        optIn("batch/v2alpha1", Workloads::alphaCronJob));
            case "NetworkPolicy" -> List.of(stable("networking.k8s.io/v1"), old(EXTENSIONS, 16));
            case "Ingress" ->
                List.of(
                        stable("networking.k8s.io/v1"),
                        old("networking.k8s.io/v1beta1", 22, Ingresses::toV1),
                        old(EXTENSIONS, 22, Ingresses::toV1));
            case "IngressClass" -> graduated("networking.k8s.io", 22, SAME_FIELDS);
            case "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding" ->
                List.of(
                        stable("rbac.authorization.k8s.io/v1"),
                        old("rbac.authorization.k8s.io/v1beta1", 22),
                        optIn("rbac.authorization.k8s.io/v1alpha1", Bindings::alphaToV1));
            case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration" ->
                graduated("admissionregistration.k8s.io", 22, Webhooks::toV1);
            case "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding" ->
                List.of(
                        stable("admissionregistration.k8s.io/v1", 30),
                        optIn("admissionregistration.k8s.io/v1beta1", SAME_FIELDS));
            case "APIService" -> graduated("apiregistration.k8s.io", 22, SAME_FIELDS);
            case "PodDisruptionBudget" -> graduated("policy", 25, DisruptionBudgets::toV1);
            case "HorizontalPodAutoscaler" ->
                List.of(
                        stable("autoscaling/v2", 23),
                        new ApiVersion("autoscaling/v2beta2", 0, 26, Autoscalers::retarget, Autoscalers::toBeta2),
                        old("autoscaling/v2beta1", 25, Autoscalers::beta1ToV2));
            case "PriorityClass" ->
                List.of(
                        stable("scheduling.k8s.io/v1"),
                        old("scheduling.k8s.io/v1beta1", 22),
                        optIn("scheduling.k8s.io/v1alpha1", SAME_FIELDS));
            case "StorageClass", "CSIDriver", "CSINode", "VolumeAttachment" ->
                graduated("storage.k8s.io", 22, SAME_FIELDS);
            case "CSIStorageCapacity" ->
                List.of(
                        stable("storage.k8s.io/v1", 24),
                        new ApiVersion("storage.k8s.io/v1beta1", 21, 27, SAME_FIELDS, SAME_FIELDS));
            case "Lease" -> graduated("coordination.k8s.io", 22, SAME_FIELDS);
            case "RuntimeClass" -> graduated("node.k8s.io", 25, SAME_FIELDS);
            case "FlowSchema", "PriorityLevelConfiguration" ->
                List.of(
                        stable(FLOW_CONTROL + "v1", 29),
                        new ApiVersion(FLOW_CONTROL + "v1beta3", 26, 32, FlowControl::toV1, FlowControl::toBeta3),
                        new ApiVersion(FLOW_CONTROL + "v1beta2", 23, 29, FlowControl::toV1, FlowControl::toBeta2),
                        new ApiVersion(FLOW_CONTROL + "v1beta1", 20, 26, FlowControl::toV1, FlowControl::toBeta2),
                        optIn(FLOW_CONTROL + "v1alpha1", FlowControl::toV1));
            case "EndpointSlice" ->
                graduated("discovery.k8s.io", 25, byHand("Replace each endpoint's topology with nodeName and zone"));
            case "CertificateSigningRequest" ->
                graduated("certificates.k8s.io", 22, byHand("Choose a spec.signerName and spec.usages"));
            case "PodSecurityPolicy" ->
                List.of(new ApiVersion("policy/v1beta1", 0, 25, SAME_FIELDS, SAME_FIELDS), old(EXTENSIONS, 16));
            default -> List.of();
        };
    }

    static Optional<ApiVersion> find(String apiVersion, String kind) {
        for (ApiVersion version : of(kind)) {
            if (version.name().equals(apiVersion)) {
                return Optional.of(version);
            }
        }
        return Optional.empty();
    }

    static ServedApis servedIn(int minor) {
        return (apiVersion, kind) ->
                find(apiVersion, kind).map(version -> version.servedIn(minor)).orElse(true);
    }

    private static List<ApiVersion> graduated(String group, int betaRemoved, Consumer<Draft> up) {
        return List.of(stable(group + "/v1"), old(group + "/v1beta1", betaRemoved, up));
    }

    private static Consumer<Draft> byHand(String edit) {
        return draft -> draft.refuse(
                "apiVersion",
                "the server does not serve this version, and v1 needs choices that only the author can make",
                edit + ", then change the version to v1");
    }
}
