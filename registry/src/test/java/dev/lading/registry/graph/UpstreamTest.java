package dev.lading.registry.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.registry.graph.Upstream.Query;
import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class UpstreamTest {
    private static final String GRAPH = "{\"nodes\": [{\"version\": \"1.0.0+a\", \"payload\": \"r.test/a\"}]}";
    private static final Query QUERY = new Query("a&b", "1.0.0+a", "id", "amd64");

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String base;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        Map.of("/graph", GRAPH, "/page", "<html>", "/huge", " ".repeat(33 << 20))
                .forEach((path, body) -> server.createContext(path, exchange -> {
                    asked.add(exchange.getRequestURI().getRawQuery() + " "
                            + exchange.getRequestHeaders().getFirst("Accept"));
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write(body.getBytes(UTF_8));
                    exchange.close();
                }));
        server.createContext("/stalls", _ -> {});
        server.start();
        base = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aServiceIsAskedAsCvoWouldAskIt() {
        assertThat(Upstream.of(base + "/graph?key=1").fetch(QUERY).releases()).hasSize(1);
        assertThat(asked).containsExactly("key=1&arch=amd64&channel=a%26b&id=id&version=1.0.0%2Ba application/json");
    }

    @Test
    void aServiceThatMovedFromTlsToPlainHttpIsNotFollowed(@TempDir Path folder) throws IOException {
        var authority = new Authority();
        var secure = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        secure.setHttpsConfigurator(
                new HttpsConfigurator(authority.issue("127.0.0.1").sslContext()));
        HttpHandler moved = exchange -> {
            exchange.getResponseHeaders().add("Location", base + "/graph");
            exchange.sendResponseHeaders(301, -1);
            exchange.close();
        };
        secure.createContext("/", moved);
        server.createContext("/old", moved);
        secure.start();
        try {
            Path trusted = Files.writeString(folder.resolve("ca.crt"), Pem.of(authority.certificate()));
            var upstream = new Upstream(
                    "https://127.0.0.1:" + secure.getAddress().getPort(), trusted, Map.of(), Duration.ofSeconds(50));

            assertThatThrownBy(() -> upstream.fetch(QUERY)).hasMessageEndingWith("refusing plain HTTP to 127.0.0.1");
            assertThat(Upstream.of(base + "/old").fetch(QUERY).releases()).hasSize(1);
        } finally {
            secure.stop(0);
        }
    }

    @Test
    void aFileServesByPathOrUrl(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a graph.json"), GRAPH);
        assertThat(Upstream.of(file.toString()).fetch(QUERY).releases())
                .hasSize(1)
                .isEqualTo(Upstream.of(file.toUri().toString()).fetch(QUERY).releases());
    }

    @ParameterizedTest
    @CsvSource({
        "'', a, 1.0.0, NoUpstream", "BASE/graph, '', 1.0.0, NoChannel", "BASE/graph, a, '', NoCurrentVersion",
        "BASE/graph, a, v1, InvalidCurrentVersion", "BASE/graph, a, 2.0.0, VersionNotFound",
                "BASE/a b, a, 1.0.0, InvalidURI",
        "BASE/none, a, 1.0.0, ResponseFailed", "BASE/huge, a, 1.0.0, ResponseFailed",
                "BASE/page, a, 1.0.0, ResponseInvalid",
        "BASE/stalls, a, 1.0.0, RemoteFailed", "no-such-file, a, 1.0.0, RemoteFailed"
    })
    void eachFailureHasItsReason(String location, String channel, String version, String reason) {
        Duration timeout = Duration.ofSeconds(location.endsWith("stalls") ? 1 : 50);
        var upstream = new Upstream(location.replace("BASE", base), null, Map.of(), timeout);
        var failure =
                catchThrowableOfType(GraphException.class, () -> upstream.fetch(new Query(channel, version, "", "")));
        assertThat(failure.reason()).hasToString(reason);
    }
}
