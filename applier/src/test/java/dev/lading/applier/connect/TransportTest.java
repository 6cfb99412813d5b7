package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchIOException;
import static org.awaitility.Awaitility.await;

import dev.lading.payload.Crypto;
import dev.lading.payload.Sha256;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TransportTest {
    private static final String QUIET_WATCH = "/api/v1/namespaces/nowhere/configmaps?watch=true&resourceVersion=0";
    private static final Duration BRIEFLY = Duration.ofMillis(500);

    private final Sandbox sandbox = Sandbox.shared();
    private Setup setup;
    private Relay relay;
    private Connection connection;

    @BeforeEach
    void connectThroughAProxy(@TempDir Path folder) throws IOException {
        setup = new Setup(folder);
        relay = new Relay(URI.create(sandbox.serverUrl()).getPort());
        connection = setup.open(
                "server: '%s', certificate-authority: '%s', proxy-url: 'http://ann:pw@%s'"
                        .formatted(sandbox.serverUrl(), sandbox.directory().resolve("ca.crt"), relay.address()),
                "token: " + sandbox.adminToken());
    }

    @AfterEach
    void close() throws IOException {
        connection.close();
        relay.close();
    }

    static final class Elsewhere {
        public static void main(String[] arguments) throws Exception {
            try (var connection = Connection.open(ClusterAddress.of(Path.of(arguments[0])))) {
                System.out.print(Crypto.provider("SUN").getName() + " "
                        + Setup.get(connection, "/api").status() + " "
                        + HexFormat.of().formatHex(Sha256.of(new byte[0]), 0, 4));
            }
        }
    }

    private String inAJvmWithTemporaryFolder(Path folder) {
        var command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Elsewhere.class.getName(),
                setup.folder().resolve("config").toString());
        return CommandResult.run(command, "").orThrow();
    }

    @Test
    void theNativeLibraryLeavesNoFileAndIsNotNeeded(@TempDir Path temporary) {
        assertThat(inAJvmWithTemporaryFolder(temporary)).isEqualTo("Conscrypt 200 e3b0c442");
        assertThat(temporary).isEmptyDirectory();
        assertThat(inAJvmWithTemporaryFolder(temporary.resolve("absent"))).isEqualTo("SUN 200 e3b0c442");
    }

    private FutureTask<IOException> blockedRead(Streamed watch) {
        var read = new FutureTask<>(() -> catchIOException(watch.body()::read));
        Thread reader = Thread.startVirtualThread(read);
        await().until(() -> reader.getState() == Thread.State.TIMED_WAITING);
        return read;
    }

    @Test
    void aProxySeesItsPasswordAndNotTheToken() throws Exception {
        assertThat(Setup.get(connection, "/api").headers("CONTENT-type")).containsExactly("application/json");
        assertThat(relay.requests.getFirst())
                .contains("CONNECT 127.0.0.1:", "Basic YW5uOnB3")
                .doesNotContain(sandbox.adminToken());
    }

    @Test
    void hundredsOfWatchesLeaveRoomForRequests() throws Exception {
        List<Streamed> watches = new ArrayList<>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<Streamed> watch = () -> connection.stream(QUIET_WATCH, Map.of(), Setup.PATIENCE);
            for (var opened : threads.invokeAll(Collections.nCopies(290, watch))) {
                watches.add(opened.get());
            }
            Callable<Integer> request = () -> Setup.get(connection, "/api").status();
            for (var status : threads.invokeAll(Collections.nCopies(32, request))) {
                assertThat(status.get()).isEqualTo(200);
            }
        }
        assertThat(watches).allMatch(watch -> watch.status() == 200);
    }

    @Test
    void closingAWatchEndsItsRead() throws Exception {
        Streamed watch = connection.stream(QUIET_WATCH, Map.of(), Setup.PATIENCE);
        var read = blockedRead(watch);
        watch.close();
        assertThat(read.get()).isNotNull();
    }

    @Test
    void requestsInTurnShareOneConnection() throws Exception {
        for (String path : List.of("/api", "/absent", "/version")) {
            Setup.get(connection, path);
        }
        assertThat(relay.requests).hasSize(1);
    }

    @Test
    void aRefusalIsHeardThoughTheServerDidNotReadTheRequest() throws Exception {
        try (var direct = setup.open(
                "server: '%s', insecure-skip-tls-verify: true".formatted(sandbox.serverUrl()), "token: wrong")) {
            assertThat(direct.send("POST", "/api/v1/namespaces", Map.of(), new byte[30 << 20], Setup.PATIENCE)
                            .status())
                    .isEqualTo(401);
        }
    }

    @Test
    void aGuardThatThrowsStopsTheRequest() throws Exception {
        byte[] namespace = "{\"metadata\": {\"name\": \"guarded\"}}".getBytes(UTF_8);
        var refusal = new IllegalStateException("not now");
        assertThatThrownBy(
                        () -> connection.send("POST", "/api/v1/namespaces", Map.of(), namespace, Setup.PATIENCE, () -> {
                            throw refusal;
                        }))
                .isSameAs(refusal);
        assertThat(Setup.get(connection, "/api/v1/namespaces/guarded").status()).isEqualTo(404);
    }

    @Test
    void aPathCannotSmuggleAHeader() {
        assertThatThrownBy(() -> Setup.get(connection, "/api HTTP/1.1\r\nImpersonate-User: ann\r\nX:"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theTimeoutCoversTheBodyAndSparesOtherStreams() throws Exception {
        try (Streamed bystander = connection.stream(QUIET_WATCH + "&timeoutSeconds=2", Map.of(), Setup.PATIENCE)) {
            assertThatThrownBy(() -> connection.send("GET", QUIET_WATCH, Map.of(), null, BRIEFLY))
                    .isInstanceOf(SocketTimeoutException.class);
            assertThat(bystander.body().readAllBytes()).isEmpty();
        }
    }

    @Test
    void oneTimeoutIsAllThatSilentConnectionsCost() throws Exception {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<Response> slow = () -> Setup.get(connection, QUIET_WATCH + "&timeoutSeconds=1");
            threads.invokeAll(Collections.nCopies(4, slow));
        }
        relay.silenceOpenTunnels();
        IOException timeout = catchIOException(() -> connection.send("GET", "/api", Map.of(), null, BRIEFLY));
        assertThat(Connection.explain(timeout)).isEqualTo("the server did not answer in time");
        assertThat(Setup.get(connection, "/api").status()).isEqualTo(200);
    }

    @Test
    void aConnectionThatWasClosedWhileIdleIsNotUsed() throws Exception {
        Setup.get(connection, "/api");
        relay.dropOpenTunnels();
        await().pollDelay(Duration.ofMillis(600))
                .until(() -> Setup.get(connection, "/api").status() == 200);
    }

    @Test
    void aWatchThatStaysSilentTimesOut() throws Exception {
        Setup.get(connection, "/api");
        try (Streamed watch = connection.stream(QUIET_WATCH, Map.of(), Duration.ofSeconds(2))) {
            assertThatThrownBy(watch.body()::read).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void aDroppedConnectionEndsItsWatchesAndIsDialledAgain() throws Exception {
        var read = blockedRead(connection.stream(QUIET_WATCH, Map.of(), Duration.ofHours(1)));
        relay.dropOpenTunnels();
        assertThat(read.get()).isNotNull();
        assertThat(Setup.get(connection, "/api").status()).isEqualTo(200);
    }

    @Test
    void aClosedPortIsExplained() throws Exception {
        relay.close();
        assertThat(Connection.explain(catchIOException(() -> Setup.get(connection, "/api"))))
                .isEqualTo("the connection was refused");
    }
}
