package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real API server without controllers, spoken to in plain JSON so that no client reshapes an object. */
final class ApiServer implements AutoCloseable, ServedApis {
    private final Sandbox sandbox;
    private final HttpClient http;
    private final Map<String, JsonNode> resources = new ConcurrentHashMap<>();

    record Reply(int status, ObjectNode body) {
        boolean ok() {
            return status < 300;
        }

        String message() {
            return ok() ? "" : Json.text(body, "/message");
        }

        ObjectNode accepted() {
            assertThat(ok()).as(message()).isTrue();
            return body;
        }

        /** The object without what differs between two writes of it. */
        ObjectNode content() {
            ObjectNode content = accepted().deepCopy();
            content.withObjectProperty("metadata").retain("name", "labels", "annotations");
            return content;
        }
    }

    ApiServer(String version) {
        sandbox = Sandbox.start(SandboxOptions.defaults()
                .withKubernetesVersion(version)
                .withAudit(false)
                .withControllerManager(false)
                .withStandIn(false));
        // Server-side apply refuses with status 500, which the client would retry.
        Config config = new ConfigBuilder(sandbox.client().getConfiguration())
                .withRequestRetryBackoffLimit(0)
                .build();
        http = HttpClientUtils.getHttpClientFactory().newBuilder(config).build();
    }

    static ApiServer current() {
        return new ApiServer(SandboxOptions.DEFAULT_KUBERNETES_VERSION);
    }

    /** The last Kubernetes that serves v1beta1 CRDs. */
    static ApiServer legacy() {
        return new ApiServer("1.21");
    }

    @Override
    public boolean serves(String apiVersion, String kind) {
        return resource(apiVersion, kind) != null;
    }

    Reply create(JsonNode object) {
        return send("POST", collection(object), "application/json", object);
    }

    Reply tryCreate(JsonNode object) {
        return send("POST", collection(object) + "?dryRun=All", "application/json", object);
    }

    Reply tryCreateStrictly(JsonNode object) {
        return send("POST", collection(object) + "?dryRun=All&fieldValidation=Strict", "application/json", object);
    }

    Reply apply(JsonNode object) {
        return apply(object, "");
    }

    Reply tryApply(JsonNode object) {
        return apply(object, "&dryRun=All");
    }

    Reply applyDroppingUnknownFields(Manifest manifest, boolean dryRun) {
        Reply reply = dryRun ? tryApply(manifest.tree()) : apply(manifest.tree());
        return UnknownFields.drop(manifest, reply.message())
                .map(dropped -> applyDroppingUnknownFields(dropped.manifest(), dryRun))
                .orElse(reply);
    }

    Reply get(JsonNode object) {
        return send("GET", path(object), "application/json", null);
    }

    void delete(JsonNode object) {
        send("DELETE", path(object), "application/json", null).accepted();
    }

    void awaitEstablished(JsonNode crd) {
        await().atMost(Duration.ofMinutes(2)).pollDelay(Duration.ZERO).untilAsserted(() -> {
            assertThat(Json.items(get(crd).accepted(), "/status/conditions"))
                    .anyMatch(condition -> Json.text(condition, "/type").equals("Established")
                            && Json.text(condition, "/status").equals("True"));
        });
    }

    @Override
    public void close() {
        http.close();
        sandbox.close();
    }

    private Reply apply(JsonNode object, String options) {
        String path = path(object) + "?fieldManager=test&force=true" + options;
        return send("PATCH", path, "application/apply-patch+yaml", object);
    }

    private String path(JsonNode object) {
        return collection(object) + "/" + ObjectId.of(object).name();
    }

    private String collection(JsonNode object) {
        String apiVersion = Json.text(object, "/apiVersion");
        String kind = Json.text(object, "/kind");
        if (!serves(apiVersion, kind)) {
            await(apiVersion + " " + kind).atMost(Duration.ofSeconds(30)).until(() -> serves(apiVersion, kind));
        }
        JsonNode resource = resource(apiVersion, kind);
        String namespace = object.at("/metadata/namespace").stringValue("default");
        String scope = resource.path("namespaced").booleanValue() ? "/namespaces/" + namespace : "";
        return prefix(apiVersion) + scope + "/" + Json.text(resource, "/name");
    }

    private JsonNode resource(String apiVersion, String kind) {
        String key = apiVersion + " " + kind;
        if (!resources.containsKey(key)) {
            List<JsonNode> served = Json.items(
                    send("GET", prefix(apiVersion), "application/json", null).body(), "/resources");
            served.stream()
                    .filter(resource -> !Json.text(resource, "/name").contains("/"))
                    .forEach(resource -> resources.put(apiVersion + " " + Json.text(resource, "/kind"), resource));
        }
        return resources.get(key);
    }

    private static String prefix(String apiVersion) {
        return (apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion;
    }

    private Reply send(String method, String path, String contentType, JsonNode body) {
        var request = http.newHttpRequestBuilder()
                .uri(sandbox.serverUrl() + path)
                .method(method, contentType, body == null ? null : body.toString())
                .build();
        var response = http.sendAsync(request, String.class).join();
        boolean json = response.body().startsWith("{");
        return new Reply(
                response.code(),
                json
                        ? (ObjectNode) Json.MAPPER.readTree(response.body())
                        : Json.object().put("message", response.body()));
    }
}
