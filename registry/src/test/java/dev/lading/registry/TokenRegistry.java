package dev.lading.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.registry.image.Digests;
import dev.lading.registry.net.Proxies;
import dev.lading.sandbox.tls.Authority;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The repository "app" in memory, behind a token service that grants each token the scope that was asked for. */
final class TokenRegistry implements AutoCloseable {
    static final String USER = "ann";
    static final String SECRET = "s3+cr&t=";

    final String host;
    /** Manifests and blobs, by tag or digest. */
    final Map<String, byte[]> content = new ConcurrentHashMap<>();
    /** The scope of each token so far. */
    final List<String> granted = new CopyOnWriteArrayList<>();

    volatile boolean pullsAreOpen;
    volatile boolean tokensExpireInUploads;

    private final HttpsServer server;
    private volatile int oldestValidToken;

    TokenRegistry(Authority authority) throws IOException {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(
                new HttpsConfigurator(authority.issue("127.0.0.1").sslContext()));
        server.createContext("/token", this::grant);
        server.createContext("/v2/", this::serve);
        server.start();
        host = "127.0.0.1:" + server.getAddress().getPort();
    }

    static void answer(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            boolean bare = exchange.getRequestMethod().equals("HEAD") || body.length == 0;
            exchange.sendResponseHeaders(status, bare ? -1 : body.length);
            if (!bare) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    static void answer(HttpExchange exchange, int status, String header, String value) throws IOException {
        exchange.getResponseHeaders().add(header, value);
        answer(exchange, status, new byte[0]);
    }

    /** Answers the paths that start so in another way. */
    void at(String path, HttpHandler handler) {
        server.createContext(path, handler);
    }

    String store(byte[] blob) {
        content.put(Digests.of(blob), blob);
        return Digests.of(blob);
    }

    void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String name = path.substring(path.lastIndexOf('/') + 1);
        String method = exchange.getRequestMethod();
        if (!admits(exchange, method.equals("GET") || method.equals("HEAD") ? "pull" : "push")) {
            answer(exchange, 401, "WWW-Authenticate", "Bearer realm=\"https://" + host + "/token\",service=\"shelf\"");
            return;
        }
        byte[] body = exchange.getRequestBody().readAllBytes();
        switch (method) {
            case "POST" -> {
                oldestValidToken = tokensExpireInUploads ? granted.size() : 0;
                answer(exchange, 202, "Location", path + "upload");
            }
            case "PATCH" -> answer(exchange, 202, "Location", path + "?state=" + store(body));
            case "PUT" -> {
                content.put(name, body);
                answer(exchange, 201, "Docker-Content-Digest", store(body));
            }
            default -> {
                boolean found = content.containsKey(name) && !path.contains("/referrers/");
                answer(exchange, found ? 200 : 404, found ? content.get(name) : new byte[0]);
            }
        }
    }

    private boolean admits(HttpExchange exchange, String action) {
        String shown = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        int token = shown.startsWith("Bearer ") ? Integer.parseInt(shown.substring("Bearer ".length())) : -1;
        return token >= oldestValidToken && granted.get(token).matches("repository:app:.*" + action + ".*");
    }

    private void grant(HttpExchange exchange) throws IOException {
        String form = exchange.getRequestMethod().equals("POST")
                ? new String(exchange.getRequestBody().readAllBytes(), UTF_8)
                : exchange.getRequestURI().getRawQuery();
        String scope = field(form, "scope");
        boolean known = field(form, "refresh_token").equals(SECRET)
                || Proxies.basic(USER + ":" + SECRET)
                        .equals(exchange.getRequestHeaders().getFirst("Authorization"));
        if (field(form, "service").equals("shelf") && (known || (pullsAreOpen && scope.endsWith(":pull")))) {
            granted.add(scope);
            answer(
                    exchange,
                    200,
                    "{\"access_token\": \"%d\"}".formatted(granted.size() - 1).getBytes(UTF_8));
        } else {
            answer(exchange, 401, new byte[0]);
        }
    }

    private static String field(String form, String name) {
        return List.of(form.split("&", -1)).stream()
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst()
                .orElse("");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
