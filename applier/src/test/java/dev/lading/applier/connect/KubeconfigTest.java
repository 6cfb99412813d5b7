package dev.lading.applier.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeconfigTest {
    private static final String SERVER = "server: 'https://127.0.0.1:1'";
    private Setup setup;

    @BeforeEach
    void folder(@TempDir Path folder) {
        setup = new Setup(folder);
    }

    @Test
    void ofSeveralFilesTheFirstToSetANameWins() throws IOException {
        Path first = setup.write("a", "clusters: [{name: k, cluster: {server: 'https://127.0.0.1:2/prefix/'}}]");
        Path second = setup.write("b", """
                current-context: d
                contexts: [{name: d, context: {cluster: k, user: u, namespace: team}}]
                """);
        String files = String.join(
                ":",
                setup.write("empty", "") + "",
                first + "",
                "missing",
                second + "",
                setup.kubeconfig(SERVER, "") + "");
        try (var current = Connection.open(new ClusterAddress(null, null, Map.of("KUBECONFIG", files)));
                var chosen = Connection.open(new ClusterAddress(null, "c", Map.of("KUBECONFIG", files)))) {
            assertThat(current.server()).isEqualTo("https://127.0.0.1:2/prefix");
            assertThat(current.context() + "/" + current.namespace()).isEqualTo("d/team");
            assertThat(chosen.context() + "/" + chosen.namespace()).isEqualTo("c/default");
        }
    }

    @Test
    void aMistypedContextIsNotTheCurrentOne() throws IOException {
        var address = new ClusterAddress(setup.kubeconfig(SERVER, ""), "typo", Map.of());
        assertThatThrownBy(() -> Connection.open(address))
                .isInstanceOf(ConnectionException.class)
                .hasMessageContainingAll("context \"typo\" is not in", "which has c");
    }

    @Test
    void thereIsNoDefaultHost() {
        var home = Map.of("HOME", setup.folder().toString());
        assertThatThrownBy(() -> Connection.open(new ClusterAddress(null, null, home)))
                .hasMessageContainingAll("no kubeconfig found", ".kube/config");
        assertThatThrownBy(
                        () -> Connection.open(ClusterAddress.of(setup.folder().resolve("gone"))))
                .hasMessageEndingWith("gone does not exist");
    }

    @Test
    void aMistypedKubeconfigVariableDoesNotSelectThePodsCluster() {
        var environment = Map.of("KUBECONFIG", setup.folder() + "/typo", "KUBERNETES_SERVICE_HOST", "127.0.0.1");
        assertThatThrownBy(() -> Connection.open(new ClusterAddress(null, null, environment)))
                .hasMessageContaining("no kubeconfig found");
    }

    @Test
    void itIsReadAsKubectlReadsYaml() throws IOException {
        String text = """
                current-context: b
                contexts:
                - {name: a, context: &shared {cluster: k, namespace: one}}
                - {name: b, context: {<<: *shared, namespace: two}}
                clusters: [{name: k, cluster: {server: 'https://127.0.0.1:1', insecure-skip-tls-verify: yes}}]
                """;
        Path file = Files.write(setup.folder().resolve("config"), text.getBytes(StandardCharsets.UTF_16));
        try (var connection = Connection.open(ClusterAddress.of(file))) {
            assertThat(connection.server() + " " + connection.namespace()).isEqualTo("https://127.0.0.1:1 two");
        }

        Files.writeString(file, text.replace("two", "010"));
        assertThatThrownBy(() -> Connection.open(ClusterAddress.of(file)))
                .hasMessageEndingWith("namespace must be a string");
    }

    @Test
    void aSyntaxErrorGivesItsLineButNotItsText() throws IOException {
        Path file = setup.write("config", "users:\n- user: {token: \"hunter2}\n");
        assertThatThrownBy(() -> Connection.open(ClusterAddress.of(file)))
                .hasMessageContaining("is not valid YAML near line")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            proxy-url: 'socks5://a:hunter2@127.0.0.1:1'    |                                 | proxy-url must be an http://
            certificate-authority: gone                    |                                 | cannot read certificate-authority
            certificate-authority-data: '!'                |                                 | is not base64
            certificate-authority-data: YQ==               |                                 | is not a PEM certificate
            certificate-authority-data: YQ==, insecure-skip-tls-verify: yes |                | not both
            insecure-skip-tls-verify: maybe                |                                 | must be true or false
                                                           | auth-provider: {name: gcp}      | auth-provider is not supported
                                                           | token: hunter2, username: a     | not both
                                                           | token: "hunter2\\nx"            | no HTTP header can carry
                                                           | tokenFile: gone                 | cannot read a token
                                                           | client-certificate-data: YQ==   | needs a client-key
                                                           | as-groups: [a]                  | need a user name
                                                           | as: a, as-groups: b             | must be a list
                                                           | exec: {command: a}              | apiVersion must be
            """)
    void aSettingThatCannotBeHonouredIsRefused(String cluster, String user, String reason) {
        assertThatThrownBy(() -> setup.open(SERVER + (cluster == null ? "" : ", " + cluster), user == null ? "" : user))
                .isInstanceOf(ConnectionException.class)
                .hasMessageContainingAll(reason, "config")
                .hasMessageNotContaining("hunter2");
    }
}
