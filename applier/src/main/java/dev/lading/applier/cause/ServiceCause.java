package dev.lading.applier.cause;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Why a Service leads nowhere. */
final class ServiceCause {
    private static final GroupKind ENDPOINT_SLICE = new GroupKind("discovery.k8s.io", "EndpointSlice");

    /** The server gives the webhook and its Service in the text of its error, and nowhere else. */
    private static final Pattern UNREACHABLE_WEBHOOK = Pattern.compile(
            "(?:failed calling (webhook \"[^\"]+\")|conversion webhook for )[^\"]{0,400}\"https://([a-z0-9-]+)\\.([a-z0-9-]+)\\.svc[:/?\"]");

    private ServiceCause() {}

    static Optional<String> ofUnreachableWebhook(String serverMessage, Lookup lookup) {
        Matcher match = UNREACHABLE_WEBHOOK.matcher(serverMessage);
        if (!match.find()) {
            return Optional.empty();
        }
        String webhook = Objects.requireNonNullElse(match.group(1), "the conversion webhook");
        return of(match.group(3), match.group(2), lookup).map(cause -> webhook + " cannot be reached: " + cause);
    }

    static Optional<String> of(String namespace, String name, Lookup lookup) {
        if (name.isEmpty()) {
            return Optional.empty();
        }
        ObjectId id = ObjectId.of(Kinds.SERVICE, namespace, name);
        Optional<JsonNode> service = lookup.get(id);
        if (service.isEmpty()) {
            return Optional.of(id + " was not found");
        }
        if (Json.text(service.get(), "/spec/type").equals("ExternalName") || hasReadyEndpoint(id, lookup)) {
            return Optional.empty();
        }
        return Optional.of(id + " has no endpoints"
                + behind(service.get(), namespace, lookup)
                        .map(cause -> ": " + cause)
                        .orElse(""));
    }

    private static boolean hasReadyEndpoint(ObjectId service, Lookup lookup) {
        return lookup
                .list(ENDPOINT_SLICE, service.namespace(), "kubernetes.io/service-name=" + service.name(), "")
                .stream()
                .flatMap(slice -> Json.items(slice, "/endpoints").stream())
                .anyMatch(endpoint -> endpoint.at("/conditions/ready").booleanValue(true));
    }

    private static Optional<String> behind(JsonNode service, String namespace, Lookup lookup) {
        String query = LabelQuery.ofMap(service.at("/spec/selector"));
        if (query.isEmpty()) {
            return Optional.of("it has no selector");
        }
        List<JsonNode> pods = lookup.list(Kinds.POD, namespace, query, "");
        return pods.isEmpty() ? Optional.of("no Pod matches " + query) : PodCause.ofAny(pods, lookup);
    }
}
