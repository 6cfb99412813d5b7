package dev.lading.sandbox.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Fills a blank {@code caBundle} where an annotation asks OpenShift's service CA or cert-manager to. */
record InjectorRole(Api api, String path, String bundle) implements Role {
    static final List<String> PATHS = List.of(
            "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
            "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations",
            "/apis/apiregistration.k8s.io/v1/apiservices",
            "/apis/apiextensions.k8s.io/v1/customresourcedefinitions");
    private static final List<String> REQUESTS = List.of(
            "service.beta.openshift.io/inject-cabundle",
            "service.alpha.openshift.io/inject-cabundle",
            "cert-manager.io/inject-ca-from",
            "cert-manager.io/inject-ca-from-secret");

    @Override
    public Duration act(Resource metadata) throws IOException, InterruptedException {
        if (REQUESTS.stream()
                .allMatch(key ->
                        metadata.annotations().path(key).asString("false").equals("false"))) {
            return UNTIL_IT_CHANGES;
        }
        String objectPath = path + "/" + metadata.name();
        JsonNode object = api.get(objectPath);
        var unchanged = Map.of("resourceVersion", new Resource(object).text("/metadata/resourceVersion"));
        List<JsonNode> blank =
                clientConfigs(object).stream().filter(InjectorRole::lacksBundle).toList();
        if (!blank.isEmpty()) {
            blank.forEach(config -> ((ObjectNode) config).put("caBundle", bundle));
            String field = object.has("webhooks") ? "webhooks" : "spec";
            api.merge(objectPath, Map.of("metadata", unchanged, field, object.path(field)));
        }
        return UNTIL_IT_CHANGES;
    }

    private static List<JsonNode> clientConfigs(JsonNode object) {
        return object.has("webhooks")
                ? object.path("webhooks")
                        .valueStream()
                        .map(webhook -> webhook.path("clientConfig"))
                        .toList()
                : List.of(object.path("spec"), object.at("/spec/conversion/webhook/clientConfig"));
    }

    private static boolean lacksBundle(JsonNode config) {
        byte[] present = Base64.getDecoder().decode(config.path("caBundle").asString(""));
        return config.hasNonNull("service")
                && !config.path("insecureSkipTLSVerify").asBoolean(false)
                && new String(present, UTF_8).isBlank();
    }
}
