package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.kube.Concurrently;
import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AuthenticationTest {
    private static final String EXEC = "exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, ";
    private final Sandbox sandbox = Sandbox.shared();
    private final String cluster = "server: '" + sandbox.serverUrl() + "', certificate-authority: ca.crt";
    private Setup setup;

    @BeforeEach
    void folder(@TempDir Path folder) throws IOException {
        setup = new Setup(folder);
        Files.copy(sandbox.directory().resolve("ca.crt"), folder.resolve("ca.crt"));
    }

    private static JsonNode whoAmI(Connection connection) throws Exception {
        Response response = connection.send(
                "POST",
                "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                Map.of("Content-Type", "application/json"),
                "{}".getBytes(UTF_8),
                Setup.PATIENCE);
        return Json.MAPPER.readTree(response.body()).at("/status/userInfo");
    }

    private static String name(Connection connection) throws Exception {
        return Json.text(whoAmI(connection), "/username");
    }

    /** A plugin that prints the token in a file, and notes each run. */
    private void plugin(String expiry) throws IOException {
        setup.script("bin/plugin", """
                cd "$(dirname "$0")/.."
                echo "$1 $GREETING $KUBERNETES_EXEC_INFO" >> runs
                echo 'a notice that is not JSON' >&2
                printf '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential",'
                printf '"status":{"token":"%%s","expirationTimestamp":"%s"}}' "$(cat token)"
                """.formatted(expiry));
    }

    @Test
    void aTokenFileIsReadAgainWhenItRotates() throws Exception {
        Path token = setup.write("token", "stale\n");
        try (var connection = setup.open(cluster, "tokenFile: token")) {
            assertThat(Setup.get(connection, "/api").status()).isEqualTo(401);
            setup.write("token", sandbox.adminToken() + "\n");
            assertThat(name(connection)).isEqualTo(Sandbox.ADMIN);
            Files.delete(token);
            assertThat(name(connection)).isEqualTo(Sandbox.ADMIN);
        }
    }

    @Test
    void aPodUsesItsServiceAccount() throws Exception {
        setup.write("token", "stale");
        setup.write("namespace", "lading-system\n");
        var environment = Map.of(
                "HOME",
                setup.folder().toString(),
                "KUBERNETES_SERVICE_HOST",
                "127.0.0.1",
                "KUBERNETES_SERVICE_PORT",
                URI.create(sandbox.serverUrl()).getPort() + "",
                "LADING_SERVICE_ACCOUNT_DIR",
                setup.folder().toString());
        try (var connection = Connection.open(new ClusterAddress(null, null, environment))) {
            setup.write("token", sandbox.adminToken());
            assertThat(name(connection)).isEqualTo(Sandbox.ADMIN);
            assertThat(connection.namespace()).isEqualTo("lading-system");
        }
    }

    @Test
    void impersonationReachesTheServerWhole() throws Exception {
        String as = ", as: ann, as-uid: '7', as-groups: [a, b], as-user-extra: {example.org/scope: [x, z]}";
        try (var connection = setup.open(cluster, "token: " + sandbox.adminToken() + as)) {
            JsonNode user = whoAmI(connection);
            assertThat(Json.text(user, "/username") + Json.text(user, "/uid")).isEqualTo("ann7");
            assertThat(Json.texts(user, "/groups")).contains("a", "b");
            assertThat(Json.texts(user, "/extra/example.org~1scope")).containsExactly("x", "z");
        }
    }

    @Test
    void aPluginRunsOnceForAllThreadsAndOnceMoreAfterARefusal() throws Exception {
        plugin("2999-01-01T00:00:00+01:00");
        setup.write("token", "stale");
        String user = EXEC + "command: bin/plugin, args: [hello], env: [{name: GREETING, value: there}], "
                + "provideClusterInfo: true}";
        try (var connection = setup.open(cluster, user);
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(Setup.get(connection, "/api").status()).isEqualTo(401);
            setup.write("token", sandbox.adminToken());
            for (var result : threads.invokeAll(Collections.<Callable<String>>nCopies(20, () -> name(connection)))) {
                assertThat(result.get()).isEqualTo(Sandbox.ADMIN);
            }
        }
        assertThat(Files.readAllLines(setup.folder().resolve("runs")))
                .hasSize(3)
                .allSatisfy(run -> assertThat(run).contains("hello there", sandbox.serverUrl(), "authority-data"));
    }

    @Test
    void aGuardRunsAfterEachLogin() throws Exception {
        plugin("2999-01-01T00:00:00Z");
        setup.write("token", "stale");
        Path runs = setup.folder().resolve("runs");
        List<Long> loginsSeen = new ArrayList<>();
        try (var connection = setup.open(cluster, EXEC + "command: bin/plugin}")) {
            Response response = connection.send(
                    "GET",
                    "/api",
                    Map.of(),
                    null,
                    Setup.PATIENCE,
                    () -> Concurrently.unchecked(() -> {
                        setup.write("token", sandbox.adminToken());
                        return loginsSeen.add((long) Files.readAllLines(runs).size());
                    }));
            assertThat(response.status()).isEqualTo(200);
        }
        assertThat(loginsSeen).containsExactly(1L, 2L);
    }

    @Test
    void anExpiredAnswerIsNotUsedAgain() throws Exception {
        plugin("2001-01-01T00:00:00Z");
        setup.write("token", sandbox.adminToken());
        try (var connection = setup.open(cluster, EXEC + "command: bin/plugin}")) {
            assertThat(name(connection)).isEqualTo(name(connection));
        }
        assertThat(Files.readAllLines(setup.folder().resolve("runs"))).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            command: sh, args: [-c, 'exit 3']          | sh failed with exit code 3
            command: echo, args: [hunter2]             | printed something other than an ExecCredential
            command: echo, args: ['{}']                | did not answer with an ExecCredential
            command: no-such, installHint: Ask for it. | is not installed or cannot be run. Ask for it.
            """)
    void aFailingPluginIsNamedWithoutItsOutput(String exec, String reason) throws IOException {
        try (var connection = setup.open(cluster, EXEC + exec + "}")) {
            assertThatThrownBy(() -> name(connection))
                    .isInstanceOf(ConnectionException.class)
                    .hasMessageContaining(reason)
                    .hasMessageNotContaining("hunter2");
        }
    }
}
