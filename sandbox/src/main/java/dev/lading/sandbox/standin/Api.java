package dev.lading.sandbox.standin;

import dev.lading.sandbox.controlplane.Access;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The API server as JSON trees. Typed models would cost every sandbox a second of start-up. */
final class Api implements AutoCloseable {
    static final String WHOLE = "application/json";
    static final String METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";

    private final Access access;
    private final HttpClient http;
    private final Semaphore inFlight = new Semaphore(16);

    Api(Access access) {
        this.access = access;
        http = HttpClient.newBuilder()
                .sslContext(access.serving().sslContext())
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    /** The object, or a missing node where there is none. */
    JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path), 404);
    }

    /** Creates the object unless it exists. */
    void create(String path, Object body) throws IOException, InterruptedException {
        send(write(path, "POST", WHOLE, body), 409);
    }

    void merge(String path, Object patch) throws IOException, InterruptedException {
        send(write(path, "PATCH", "application/merge-patch+json", patch), 404);
    }

    /** Like {@link #merge}, but joins a built-in kind's lists by key. */
    void mergeByKey(String path, Object patch) throws IOException, InterruptedException {
        send(write(path, "PATCH", "application/strategic-merge-patch+json", patch), 404);
    }

    void delete(String path, Object options) throws IOException, InterruptedException {
        send(write(path, "DELETE", WHOLE, options), 404);
    }

    /** An event for each object that exists, then one for each change. Empty while the kind is not served. */
    Stream<JsonNode> watch(String path, String form) throws IOException, InterruptedException {
        HttpResponse<Stream<String>> response =
                http.send(request(path + "?watch=true").header("Accept", form).build(), BodyHandlers.ofLines());
        return response.body().filter(_ -> response.statusCode() == 200).map(JsonMapper.shared()::readTree);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(access.url() + path))
                .header("Authorization", "Bearer " + access.token(Access.STAND_IN))
                .header("User-Agent", Access.STAND_IN);
    }

    private HttpRequest.Builder write(String path, String method, String contentType, Object body) {
        return request(path)
                .header("Content-Type", contentType)
                .method(method, BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(body)));
    }

    private JsonNode send(HttpRequest.Builder request, int harmlessCode) throws IOException, InterruptedException {
        inFlight.acquire();
        try {
            var response = http.send(request.timeout(Duration.ofMinutes(1)).build(), BodyHandlers.ofString());
            if (response.statusCode() == harmlessCode) {
                return MissingNode.getInstance();
            }
            if (response.statusCode() >= 300) {
                throw new IOException(
                        response.request() + ": " + response.body().strip());
            }
            return JsonMapper.shared().readTree(response.body());
        } finally {
            inFlight.release();
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
