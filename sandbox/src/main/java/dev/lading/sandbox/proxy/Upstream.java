package dev.lading.sandbox.proxy;

import com.sun.net.httpserver.HttpExchange;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The way from the fault proxy to the sandbox's API server. */
final class Upstream implements AutoCloseable {
    // Each hop sets these for itself. Without Accept-Encoding a watch arrives as lines of text.
    private static final Set<String> OWN_HEADERS =
            Set.of("accept-encoding", "connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

    private final String server;
    private final HttpClient client;

    Upstream(Sandbox sandbox) {
        server = sandbox.serverUrl();
        client = HttpClient.newBuilder()
                .sslContext(sandbox.serving().sslContext())
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    /** Passes a request on, and puts the headers of the answer on the exchange. */
    HttpResponse<InputStream> send(HttpExchange exchange, byte[] body) throws IOException, InterruptedException {
        URI asked = exchange.getRequestURI();
        String query = asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery();
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + asked.getRawPath() + query))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        copy(exchange.getRequestHeaders(), request::header);
        HttpResponse<InputStream> response = client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        copy(response.headers().map(), exchange.getResponseHeaders()::add);
        return response;
    }

    private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
        headers.forEach((name, values) -> {
            if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
                values.forEach(value -> to.accept(name, value));
            }
        });
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
