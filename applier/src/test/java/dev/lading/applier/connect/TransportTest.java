package dev.lading.applier.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchIOException;
import static org.awaitility.Awaitility.await;

import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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

    static final class FirstRequest {
        public static void main(String[] arguments) throws Exception {
            try (var connection = Connection.open(ClusterAddress.of(Path.of(arguments[0])))) {
                System.out.print(Setup.get(connection, "/api").headers("CONTENT-type"));
            }
        }
    }

    private FutureTask<IOException> blockedRead(Streamed watch) {
        var read = new FutureTask<>(() -> catchIOException(watch.body()::read));
        Thread reader = Thread.startVirtualThread(read);
        await().until(() -> reader.getState() == Thread.State.WAITING);
        return read;
    }

    @Test
    void aProxySeesItsPasswordAndNotTheToken() throws Exception {
        // The JDK settles at a JVM's first request whether proxies get passwords.
        var command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                FirstRequest.class.getName(),
                setup.folder().resolve("config").toString());
        assertThat(CommandResult.run(command, "").orThrow()).isEqualTo("[application/json]");
        assertThat(relay.requests.getFirst())
                .contains("CONNECT 127.0.0.1:", "Basic YW5uOnB3")
                .doesNotContain(sandbox.adminToken());
    }

    @Test
    void watchesPastTheStreamLimitLeaveRoomForRequests() throws Exception {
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
    void closingAWatchEndsItsReadAndFreesItsStream() throws Exception {
        Streamed watch = connection.stream(QUIET_WATCH, Map.of(), Setup.PATIENCE);
        var read = blockedRead(watch);
        watch.close();
        assertThat(read.get()).isNotNull();
        for (int i = 0; i < 260; i++) {
            connection.stream(QUIET_WATCH, Map.of(), Setup.PATIENCE).close();
        }
        assertThat(relay.requests).hasSize(1);
    }

    @Test
    void theTimeoutCoversTheBodyAndSparesOtherStreams() throws Exception {
        try (Streamed bystander = connection.stream(QUIET_WATCH + "&timeoutSeconds=2", Map.of(), Setup.PATIENCE)) {
            assertThatThrownBy(() -> connection.send("GET", QUIET_WATCH, Map.of(), null, BRIEFLY))
                    .isInstanceOf(HttpTimeoutException.class);
            assertThat(bystander.body().readAllBytes()).isEmpty();
        }
    }

    @Test
    void aSilentConnectionIsLeftAndItsWatchesEnd() throws Exception {
        var read = blockedRead(connection.stream(QUIET_WATCH, Map.of(), Duration.ofHours(1)));
        relay.silenceOpenTunnels();
        IOException timeout = catchIOException(() -> connection.send("GET", "/api", Map.of(), null, BRIEFLY));
        assertThat(Connection.explain(timeout)).isEqualTo("the server did not answer in time");
        assertThat(Setup.get(connection, "/api").status()).isEqualTo(200);
        assertThat(read.get()).isNotNull();
    }

    @Test
    void aWatchThatStaysSilentTimesOut() throws Exception {
        Setup.get(connection, "/api");
        try (Streamed watch = connection.stream(QUIET_WATCH, Map.of(), Duration.ofSeconds(2))) {
            assertThatThrownBy(watch.body()::read).isInstanceOf(HttpTimeoutException.class);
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
