package dev.lading.applier.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.registry.net.Trust;
import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Identity;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsServerTest {
    private static final InetSocketAddress ANY_PORT = MetricsServer.address("127.0.0.1:0");

    private final Metrics metrics = new Metrics();
    private final Authority authority = new Authority();

    @TempDir
    Path folder;

    @Test
    void eachProbeFollowsItsOwnAnswer() throws Exception {
        AtomicBoolean ready = new AtomicBoolean();
        try (var server = MetricsServer.start(ANY_PORT, null, metrics, () -> true, ready::get);
                var client = HttpClient.newHttpClient()) {
            String base = "http://127.0.0.1:" + server.port();
            assertThat(code(client, base + "/healthz")).isEqualTo(200);
            assertThat(code(client, base + "/readyz")).isEqualTo(503);
            ready.set(true);
            assertThat(code(client, base + "/readyz")).isEqualTo(200);
            assertThat(code(client, base + "/metrics")).isEqualTo(200);
            assertThat(code(client, base + "/other")).isEqualTo(404);
        }
    }

    @Test
    void hangsUpOnARequestThatNeverEnds() throws Exception {
        try (var server = MetricsServer.start(ANY_PORT, null, metrics, () -> true, () -> true, Duration.ofMillis(200));
                var socket = new Socket(ANY_PORT.getAddress(), server.port())) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream().write("GET /metr".getBytes(StandardCharsets.US_ASCII));

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void explainsAnAddressThatCannotBeUsed() {
        try (var first = MetricsServer.start("127.0.0.1:0", metrics)) {
            String taken = "127.0.0.1:" + first.port();
            assertThatThrownBy(() -> MetricsServer.start(taken, metrics))
                    .isInstanceOf(MetricsException.class)
                    .hasMessage("cannot serve metrics on " + taken
                            + " (Address already in use); choose another --metrics-address");
        }
        for (String address : List.of("9099", ":9099", "127.0.0.1", "127.0.0.1:70000")) {
            assertThatThrownBy(() -> MetricsServer.address(address)).hasMessageContaining("must be HOST:PORT");
        }
        assertThat(MetricsServer.address("[::1]:9099").getAddress().isLoopbackAddress())
                .isTrue();
    }

    @Test
    void underMutualTlsOnlyTheProbesAreOpen() throws Exception {
        try (var server = startWithTls();
                var known = client(authority.issue("prometheus").sslContext());
                var anonymous = client(Trust.context(Trust.of(List.of(authority.certificate())), null))) {
            String base = "https://127.0.0.1:" + server.port();
            assertThat(code(known, base + "/metrics")).isEqualTo(200);
            assertThat(code(anonymous, base + "/metrics")).isEqualTo(403);
            assertThat(code(anonymous, base + "/healthz")).isEqualTo(200);

            Files.writeString(folder.resolve("ca.crt"), Pem.of(new Authority().certificate()));
            assertThat(code(known, base + "/metrics"))
                    .as("on the open connection")
                    .isEqualTo(403);
        }
    }

    @Test
    void takesUpARotatedCertificateOnceItsKeyIsThereToo() throws Exception {
        Identity next = new Authority().issue("127.0.0.1");
        try (var server = startWithTls();
                var before = client(authority.issue("prometheus").sslContext());
                var after = client(Trust.context(Trust.of(List.of(next.authority())), null))) {
            String probe = "https://127.0.0.1:" + server.port() + "/healthz";
            Files.writeString(folder.resolve("tls.crt"), Pem.of(next.certificate()));
            assertThat(code(before, probe)).isEqualTo(200);

            Files.writeString(folder.resolve("tls.key"), Pem.of(next.key()));
            assertThat(code(after, probe)).isEqualTo(200);
        }
    }

    @Test
    void refusesToStartWithFilesThatCannotServe() throws Exception {
        startWithTls().close();
        Files.writeString(folder.resolve("ca.crt"), "");
        assertThatThrownBy(this::start).hasMessageEndingWith("ca.crt is not a PEM certificate");
        Files.writeString(
                folder.resolve("tls.key"), Pem.of(Authority.newKeyPair().getPrivate()));
        assertThatThrownBy(this::start).hasMessageEndingWith("the key does not belong to the certificate");
        Files.delete(folder.resolve("tls.crt"));
        assertThatThrownBy(this::start).hasMessageEndingWith("tls.crt cannot be read");
    }

    private MetricsServer startWithTls() throws IOException {
        Identity serving = authority.issue("127.0.0.1");
        Files.writeString(folder.resolve("tls.crt"), Pem.of(serving.certificate()));
        Files.writeString(folder.resolve("tls.key"), Pem.of(serving.key()));
        Files.writeString(folder.resolve("ca.crt"), Pem.of(authority.certificate()));
        return start();
    }

    private MetricsServer start() {
        var tls = new MetricsServer.Tls(folder.resolve("tls.crt"), folder.resolve("tls.key"), folder.resolve("ca.crt"));
        return MetricsServer.start(ANY_PORT, tls, metrics, () -> true, () -> true);
    }

    private static HttpClient client(SSLContext tls) {
        return HttpClient.newBuilder().sslContext(tls).build();
    }

    private static int code(HttpClient client, String url) throws Exception {
        return client.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
