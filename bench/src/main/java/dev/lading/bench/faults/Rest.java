package dev.lading.bench.faults;

import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Plain requests to a sandbox, past the proxy and with nothing of Lading's between. */
final class Rest implements AutoCloseable {
    private static final String JSON = "application/json";

    private final Sandbox sandbox;
    private final HttpClient http;

    Rest(Sandbox sandbox) {
        this.sandbox = sandbox;
        this.http = HttpClient.newBuilder()
                .sslContext(sandbox.serving().sslContext())
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    /** A missing node when there is no such object. */
    JsonNode get(String path) {
        return send("GET", path, JSON, "");
    }

    List<JsonNode> list(String path) {
        return Json.items(get(path), "/items");
    }

    JsonNode create(String collection, String json) {
        JsonNode created = send("POST", collection, JSON, json);
        if (created.isMissingNode()) {
            throw new IllegalStateException(collection + " is not served");
        }
        return created;
    }

    void merge(String path, String json) {
        send("PATCH", path, "application/merge-patch+json", json);
    }

    void apply(String path, String json) {
        send("PATCH", path + "?fieldManager=user", "application/apply-patch+yaml", json);
    }

    void delete(String path) {
        send("DELETE", path, JSON, "");
    }

    boolean accepts(String token) {
        return exchange(request("/apis", token).build()).statusCode() != 401;
    }

    /** The lines of a watch. */
    Stream<String> lines(String path) throws IOException, InterruptedException {
        return http.send(request(path, sandbox.adminToken()).build(), HttpResponse.BodyHandlers.ofLines())
                .body();
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private JsonNode send(String method, String path, String type, String json) {
        HttpResponse<String> reply = exchange(request(path, sandbox.adminToken())
                .header("Content-Type", type)
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build());
        if (reply.statusCode() == 404) {
            return MissingNode.getInstance();
        }
        if (reply.statusCode() >= 300) {
            throw new IllegalStateException(method + " " + path + ": " + reply.body());
        }
        return Json.MAPPER.readTree(reply.body());
    }

    private HttpResponse<String> exchange(HttpRequest request) {
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    private HttpRequest.Builder request(String path, String token) {
        return HttpRequest.newBuilder(URI.create(sandbox.serverUrl() + path))
                .timeout(Patience.LIMIT)
                .header("User-Agent", "harness")
                .header("Authorization", "Bearer " + token);
    }
}
