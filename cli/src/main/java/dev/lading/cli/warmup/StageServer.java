package dev.lading.cli.warmup;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.applier.desired.Target;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.SandboxOptions;
import dev.lading.sandbox.tls.Identity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Just enough of an API server, on loopback, for commands to go through their motions. It checks nothing. */
final class StageServer implements AutoCloseable {
    private static final Pattern PATH = Pattern.compile(
            "/apis?/((?:[^/]+/)??v\\d\\w*)(?:/namespaces/[^/]+(?=/\\w))?(?:/(\\w+)(/[^/]+)?(/status)?)?");

    private static final String OWNERS = """
            [{"manager": "lading", "operation": "Apply", "fieldsV1": {"f:spec": {"f:ports": {"k:{\\"port\\":1}": {}}}}},
             {"manager": "stage", "operation": "Update", "fieldsV1": {"f:status": {}}}]""";

    /** What satisfies every kind of the first sample release. */
    private static final String HEALTHY = """
            {"observedGeneration": 1, "phase": "Bound", "versions": [{"name": "operator", "version": "1.0.0"}],
             "replicas": %1$d, "updatedReplicas": %1$d, "readyReplicas": %1$d, "availableReplicas": %1$d,
             "conditions": [{"type": "Established", "status": "True"}, {"type": "Available", "status": "True"},
                            {"type": "Complete", "status": "True"}, {"type": "Degraded", "status": "False"}]}""";

    private final Map<String, ObjectNode> objects = new HashMap<>();
    private final Map<String, ArrayNode> kinds = new HashMap<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final HttpsServer server;
    private int revision;

    StageServer(Identity identity, List<Target> served) throws IOException {
        served.forEach(target -> serve(
                target.manifest().apiVersion(),
                target.id().kind(),
                !target.id().namespace().isEmpty()));
        serve(ClusterVersion.API_VERSION, Kinds.CLUSTER_VERSION.kind(), false);
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(identity.sslContext()));
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", this::handle);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        closed.complete(true);
        server.stop(0);
    }

    private void serve(String apiVersion, String kind, boolean namespaced) {
        kinds.computeIfAbsent(apiVersion, _ -> Json.MAPPER.createArrayNode())
                .addObject()
                .put("kind", kind)
                .put("name", kind.toLowerCase(Locale.ROOT) + "s")
                .put("namespaced", namespaced);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String query = String.valueOf(exchange.getRequestURI().getQuery());
            if (query.contains("watch=true")) {
                exchange.sendResponseHeaders(200, 0);
                closed.join();
                return;
            }
            JsonNode sent = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            Optional<JsonNode> answer = answer(
                    exchange.getRequestMethod(), exchange.getRequestURI().getPath(), sent, query.contains("dryRun"));
            byte[] body = Json.MAPPER.writeValueAsBytes(answer.orElseGet(Json::object));
            exchange.sendResponseHeaders(answer.isPresent() ? 200 : 404, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private synchronized Optional<JsonNode> answer(String method, String path, JsonNode sent, boolean dryRun) {
        Matcher parts = PATH.matcher(path);
        if (!parts.matches() || parts.group(2) == null) {
            return Optional.of(discovery(parts.matches() ? parts.group(1) : ""));
        }
        if (method.equals("DELETE")) {
            return Optional.ofNullable(dryRun ? objects.get(path) : objects.remove(path));
        }
        if (!(sent instanceof ObjectNode object)) {
            return parts.group(3) == null ? Optional.of(list(parts.group(2))) : Optional.ofNullable(objects.get(path));
        }
        String key = method.equals("POST")
                ? path + "/" + Json.text(object, "/metadata/name")
                : path.replaceFirst("/status$", "");
        ObjectNode stored = objects.getOrDefault(key, Json.object()).deepCopy().setAll(object);
        stored.withObjectProperty("metadata")
                .put("uid", key)
                .put("generation", 1)
                .put("resourceVersion", String.valueOf(++revision));
        stored.withObjectProperty("metadata").set("managedFields", Json.MAPPER.readTree(OWNERS));
        if (!ObjectId.of(stored).is(Kinds.CLUSTER_VERSION)) {
            stored.set(
                    "status",
                    Json.MAPPER.readTree(
                            HEALTHY.formatted(stored.at("/spec/replicas").asInt(1))));
        }
        if (path.endsWith("reviews")) {
            stored.putObject("status").put("allowed", true);
        } else if (!dryRun) {
            objects.put(key, stored);
        }
        return Optional.of(stored);
    }

    /** One answer for the version, the groups and a group's kinds. */
    private ObjectNode discovery(String apiVersion) {
        ObjectNode node = Json.object().put("gitVersion", "v" + SandboxOptions.DEFAULT_KUBERNETES_VERSION + ".0");
        ArrayNode groups = node.putArray("groups");
        kinds.keySet()
                .forEach(served -> groups.addObject()
                        .put("name", GroupKind.of(served, "").group())
                        .putArray("versions")
                        .addObject()
                        .put("groupVersion", served));
        return node.set("resources", kinds.get(apiVersion));
    }

    private ObjectNode list(String plural) {
        ObjectNode list = Json.object();
        list.putObject("metadata").put("resourceVersion", String.valueOf(revision));
        ArrayNode items = list.putArray("items");
        objects.forEach((path, object) -> {
            if (path.matches(".*/" + plural + "/[^/]+")) {
                items.add(object);
            }
        });
        return list;
    }
}
