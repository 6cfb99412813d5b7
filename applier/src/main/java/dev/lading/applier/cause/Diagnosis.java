package dev.lading.applier.cause;

import dev.lading.applier.health.StatusCondition;
import dev.lading.applier.kube.Meta;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Root causes, each one sentence on one line, or empty when the cluster knows of none. */
public final class Diagnosis {
    private Diagnosis() {}

    /** Why an object of any kind is not ready. */
    public static String ofWorkload(GroupKind kind, JsonNode live, Lookup lookup) {
        return sentence(
                Meta.terminating(live) ? Optional.of(ReportedCause.ofDeletion(live)) : unready(kind, live, lookup));
    }

    /** Why the webhook that a server's error names could not be reached. A denial needs no diagnosis. */
    public static String ofRefusal(String serverMessage, Lookup lookup) {
        return sentence(ServiceCause.ofUnreachableWebhook(serverMessage, lookup));
    }

    /** Why the server has no such kind: its CRD is missing, or the aggregated API that serves it is down. */
    public static String ofUnservedKind(String apiVersion, String kind, Lookup lookup) {
        String group = GroupKind.of(apiVersion, kind).group();
        String version = apiVersion.substring(apiVersion.indexOf('/') + 1);
        ObjectId id = ObjectId.of(Kinds.API_SERVICE, "", version + "." + group);
        return sentence(lookup.get(id)
                .filter(api -> api.at("/spec/service").isObject()
                        && !StatusCondition.of(api, "Available").isTrue())
                .map(api -> id + " is not available"
                        + apiService(api, lookup).map(cause -> ": " + cause).orElse(""))
                .or(() -> Optional.of("no CustomResourceDefinition serves " + kind + " in " + apiVersion)));
    }

    private static Optional<String> unready(GroupKind kind, JsonNode live, Lookup lookup) {
        if (kind.equals(Kinds.POD)) {
            return PodCause.of(live, lookup);
        }
        if (Kinds.WORKLOADS.contains(kind)) {
            return WorkloadCause.of(kind, live, lookup);
        }
        if (kind.equals(Kinds.PERSISTENT_VOLUME_CLAIM)) {
            return ClaimCause.of(live, lookup);
        }
        if (kind.equals(Kinds.API_SERVICE)) {
            return apiService(live, lookup);
        }
        if (Kinds.WEBHOOK_CONFIGURATIONS.contains(kind)) {
            return Json.items(live, "/webhooks").stream()
                    .map(webhook -> webhook.at("/clientConfig/service"))
                    .map(service ->
                            ObjectId.of(Kinds.SERVICE, Json.text(service, "/namespace"), Json.text(service, "/name")))
                    .distinct()
                    .flatMap(service -> ServiceCause.of(service.namespace(), service.name(), lookup).stream())
                    .findFirst();
        }
        return ReportedCause.of(live)
                .or(() -> Events.latestWarning(live, lookup).map(Events::message));
    }

    private static Optional<String> apiService(JsonNode live, Lookup lookup) {
        return ServiceCause.of(
                        Json.text(live, "/spec/service/namespace"), Json.text(live, "/spec/service/name"), lookup)
                .or(() -> ReportedCause.of(live));
    }

    private static String sentence(Optional<String> cause) {
        return cause.orElse("").replaceAll("[\\s\\p{Cc}]+", " ").strip();
    }
}
