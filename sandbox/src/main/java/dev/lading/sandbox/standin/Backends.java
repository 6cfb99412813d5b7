package dev.lading.sandbox.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.sandbox.tls.Authority;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A TLS server for each Service that the API server calls. It answers only while a selected Pod is ready. */
final class Backends implements AutoCloseable {
    private final Api api;
    private final Authority authority;
    private final Map<String, String> defaults;
    private final Map<String, HttpsServer> servers = new HashMap<>();

    Backends(Api api, Authority authority, Map<String, String> defaults) {
        this.api = api;
        this.authority = authority;
        this.defaults = defaults;
    }

    InetSocketAddress resolve(String clusterIp, int port) throws IOException, InterruptedException {
        Resource service = api.get("/api/v1/services")
                .path("items")
                .valueStream()
                .map(Resource::new)
                .filter(candidate -> candidate.text("/spec/clusterIP").equals(clusterIp))
                .findFirst()
                .orElseThrow(() -> new IOException("no route to host"));
        if (service.json()
                .at("/spec/ports")
                .valueStream()
                .noneMatch(entry -> entry.path("port").asInt(0) == port)) {
            throw new IOException("connection refused: service \"" + service.name() + "\" has no port " + port);
        }
        if (readyPod(service).isEmpty()) {
            throw new IOException(noEndpoints(service));
        }
        return serverFor(service).getAddress();
    }

    private synchronized HttpsServer serverFor(Resource service) throws IOException {
        String host = service.name() + "." + service.namespace() + ".svc";
        HttpsServer server = servers.get(host);
        if (server == null) {
            server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.setHttpsConfigurator(
                    new HttpsConfigurator(authority.issue(host).sslContext()));
            server.setExecutor(Thread::startVirtualThread);
            server.createContext("/", exchange -> answer(exchange, service.neighbour("services", service.name())));
            // The server's own thread is a daemon only if the thread that starts it is one, as this virtual one is.
            server.start();
            servers.put(host, server);
        }
        return server;
    }

    /** Connections are kept alive, so the Pod is looked for at each request. */
    private void answer(HttpExchange exchange, String servicePath) throws IOException {
        try (exchange) {
            JsonNode body =
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
            var service = new Resource(api.get(servicePath));
            Optional<Resource> pod = readyPod(service);
            if (pod.isEmpty()) {
                send(exchange, 503, failure(503, noEndpoints(service)));
                return;
            }
            Optional<Object> answer =
                    Answers.to(exchange.getRequestURI().getPath(), body, Script.of(pod.get(), defaults));
            send(exchange, answer.isPresent() ? 200 : 404, answer.orElse(failure(404, "not found")));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<Resource> readyPod(Resource service) throws IOException, InterruptedException {
        String selector = service.json()
                .at("/spec/selector")
                .propertyStream()
                .map(label -> label.getKey() + "=" + label.getValue().asString(""))
                .collect(joining(","));
        if (selector.isEmpty()) {
            return Optional.empty();
        }
        return api.get(service.neighbours("pods") + "?labelSelector=" + URLEncoder.encode(selector, UTF_8))
                .path("items")
                .valueStream()
                .map(Resource::new)
                .filter(pod -> pod.holds("Ready") && !pod.isTerminating())
                .findFirst();
    }

    private static String noEndpoints(Resource service) {
        return "no endpoints available for service \"" + service.name() + "\"";
    }

    private static Object failure(int code, String message) {
        return Map.of("apiVersion", "v1", "kind", "Status", "status", "Failure", "code", code, "message", message);
    }

    private static void send(HttpExchange exchange, int code, Object body) throws IOException {
        byte[] bytes = JsonMapper.shared().writeValueAsBytes(body);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(code, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public synchronized void close() {
        servers.values().forEach(server -> server.stop(0));
    }
}
