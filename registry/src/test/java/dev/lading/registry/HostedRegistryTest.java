package dev.lading.registry;

import static dev.lading.registry.Fixtures.names;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.sandbox.registry.LocalRegistry;
import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What hosted registries do and docker-registry does not: tokens, redirects, the referrers API, and faults. */
@Timeout(120)
class HostedRegistryTest {
    private Fixtures fixtures;
    private HttpsServer server;
    private SourceOptions options;
    private String host;

    @BeforeEach
    void listen(@TempDir Path folder) throws IOException {
        fixtures = new Fixtures(folder);
        var authority = new Authority();
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(
                new HttpsConfigurator(authority.issue("127.0.0.1").sslContext()));
        server.start();
        host = "127.0.0.1:" + server.getAddress().getPort();
        String logins = "{\"auths\": {\"%s\": {\"username\": \"ann\", \"password\": \"pw\"}}}".formatted(host);
        options = fixtures.options()
                .withRegistryCa(Files.writeString(folder.resolve("ca.crt"), Pem.of(authority.certificate())))
                .withRegistryConfig(Files.writeString(folder.resolve("logins.json"), logins));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }

    private void assertPullFails(HttpHandler handler, SourceOptions chosen, String ending) {
        server.createContext("/", handler);
        assertThatThrownBy(() -> Sources.open("oci://" + host + "/app:1", chosen))
                .isInstanceOf(RetrievalException.class)
                .hasMessageEndingWith(ending);
    }

    @Test
    @Tag("tools")
    void aSignedReleaseComesThroughTokensRedirectsAndTheReferrersApi() throws IOException {
        try (var backing = LocalRegistry.start()) {
            String image = fixtures.push(backing.ref("app:1"), "a");
            Path key = backing.newKey("key");
            backing.sign(image, key);
            String referrers = backing.crane("manifest", image.replace("@sha256:", ":sha256-"));
            server.createContext(
                    "/token",
                    exchange -> answer(
                            exchange,
                            "Basic YW5uOnB3".equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401,
                            "{\"token\": \"t\"}"));
            server.createContext("/storage/", exchange -> {
                byte[] blob = Files.readAllBytes(
                        backing.stored(exchange.getRequestURI().getPath()));
                exchange.sendResponseHeaders(200, blob.length);
                exchange.getResponseBody().write(blob);
                exchange.close();
            });
            server.createContext("/v2/", exchange -> {
                String path = exchange.getRequestURI().getPath();
                if (!"Bearer t".equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                    exchange.getResponseHeaders()
                            .add("WWW-Authenticate", "Bearer realm=\"https://" + host + "/token\"");
                    answer(exchange, 401, "");
                } else if (path.startsWith("/v2/app/referrers/")) {
                    answer(exchange, 200, referrers);
                } else if (path.contains("/sha256:")) {
                    exchange.getResponseHeaders().add("Location", "/storage" + path);
                    answer(exchange, 307, "");
                } else {
                    answer(exchange, 404, "{}");
                }
            });
            Loaded loaded =
                    Sources.open("oci://" + image.replace(backing.host(), host), options.withKeys(List.of(key)));
            assertThat(names(loaded)).containsExactly("a");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRegistryThatStallsIsGivenUp(boolean afterHeaders) {
        HttpHandler stalls = exchange -> {
            if (afterHeaders) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().flush();
            }
        };
        server.createContext("/", stalls);
        assertThatThrownBy(() -> Sources.open("oci://" + host + "/app:1", options.withTimeout(Duration.ofSeconds(2))))
                .isInstanceOf(RetrievalException.class)
                .hasMessageMatching(".*(did not answer in time|timed out)");
    }

    @Test
    void anEndlessManifestIsCutOff() {
        assertPullFails(exchange -> answer(exchange, 200, " ".repeat(5 << 20)), options, "over the limit of 4 MiB");
    }

    @Test
    void theRegistrysOwnReasonStaysOneLineOfText() {
        String body = "{\"errors\": [{\"message\": \"slow\\u001b\\ndown\"}]}";
        assertPullFails(exchange -> answer(exchange, 402, body), options, "HTTP 402: slow  down");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "", "null", "[]", "{\"schemaVersion\": 2}"})
    void aServerThatIsNoRegistryIsSaidToBeNone(String body) {
        assertPullFails(exchange -> answer(exchange, 200, body), options, "not what an OCI registry would send");
    }
}
