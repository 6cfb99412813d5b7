package dev.lading.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.sandbox.registry.LocalRegistry;
import dev.lading.sandbox.tls.Identity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands in front of a real registry and serves an update graph, and can stall or lie about either. */
final class Impostor implements AutoCloseable {
    enum Conduct {
        HONEST,
        /** Half of each blob, and then silence. */
        STALLS_BLOBS,
        /** Each blob with one byte changed. */
        FORGES_BLOBS,
        STALLS_GRAPH
    }

    private final String registry;
    private final HttpsServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private volatile Conduct conduct = Conduct.HONEST;
    private volatile String graph = "";

    Impostor(LocalRegistry registry, Identity identity) throws IOException {
        this.registry = registry.host();
        server = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(identity.sslContext()));
        server.setExecutor(threads);
        server.createContext("/v2/", this::relay);
        server.createContext(
                "/graph", exchange -> send(exchange, 200, graph.getBytes(UTF_8), conduct == Conduct.STALLS_GRAPH));
        server.start();
    }

    String graphUrl() {
        return "https://" + host() + "/graph";
    }

    /** The same image, by way of this server. */
    String inFrontOf(String image) {
        return image.replace(registry, host());
    }

    void behave(Conduct next) {
        conduct = next;
    }

    /** Serves a graph with one edge. */
    void offer(Edition from, Edition to, String image) {
        graph = """
                {"nodes": [{"version": "%s", "payload": "%s"}, {"version": "%s", "payload": "%s"}], "edges": [[0, 1]]}""".formatted(from.version(), host() + "/unused@sha256:" + "0".repeat(64), to.version(), image);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
        http.shutdownNow();
    }

    private String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private void relay(HttpExchange exchange) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                URI.create("http://" + registry + exchange.getRequestURI().getRawPath()));
        exchange.getRequestHeaders().getOrDefault("Accept", List.of()).forEach(type -> request.header("Accept", type));
        HttpResponse<byte[]> reply = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
        reply.headers()
                .firstValue("Content-Type")
                .ifPresent(type -> exchange.getResponseHeaders().set("Content-Type", type));
        byte[] body = reply.body();
        boolean blob = exchange.getRequestURI().getPath().contains("/blobs/");
        if (blob && conduct == Conduct.FORGES_BLOBS) {
            body[body.length / 2] ^= 1;
        }
        send(exchange, reply.statusCode(), body, blob && conduct == Conduct.STALLS_BLOBS);
    }

    private static void send(HttpExchange exchange, int status, byte[] body, boolean stall) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body, 0, stall ? body.length / 2 : body.length);
            exchange.getResponseBody().flush();
            if (stall) {
                Patience.pause(Patience.LIMIT);
            }
        }
    }
}
