package dev.lading.cli.deploy;

import static dev.lading.cli.deploy.DeployTest.DEPLOY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.payload.Json;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import dev.lading.sandbox.registry.LocalRegistry;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The image's contents, run as the Containerfile and the Deployment say, with a folder standing in for the root. */
@Tag("tools")
class ImageIT {
    private static final Pattern CONTAINER_PATH = Pattern.compile("/(opt|etc|var/cache|tmp)/lading");

    private record Replica(Process process, int port, Path log) {
        String get(String path) throws IOException {
            try (InputStream in =
                    URI.create("http://127.0.0.1:" + port + path).toURL().openStream()) {
                return new String(in.readAllBytes(), UTF_8);
            }
        }
    }

    private final List<Replica> replicas = new ArrayList<>();

    @TempDir
    Path root;

    @AfterEach
    void stopReplicas() {
        replicas.forEach(replica -> replica.process().destroyForcibly().onExit().join());
    }

    @Test
    void twoReplicasWithOnlyTheirServiceAccountInstallASignedRelease() throws Exception {
        assemble();
        try (Sandbox sandbox = Sandbox.start(SandboxOptions.defaults());
                LocalRegistry registry = LocalRegistry.start()) {
            sandbox.kubectl("apply", "-k", DEPLOY.toString()).orThrow();
            String image = publish(registry);
            Path account = mountServiceAccount(sandbox);
            JsonNode container = Json.MAPPER
                    .readTree(sandbox.kubectl("-n", "lading-system", "get", "deployment/lading", "-o", "json")
                            .orThrow())
                    .at("/spec/template/spec/containers/0");
            for (int i = 0; i < 2; i++) {
                Replica replica = start(container, URI.create(sandbox.serverUrl()), account);
                for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
                    eventually(() -> assertThat(replica.get(Json.text(container, "/" + probe + "/httpGet/path")))
                            .isEqualTo("ok\n"));
                }
                assertThat(replica.process().info().command().orElseThrow()).endsWith("/opt/lading/runtime/bin/java");
            }

            eventually(() -> lading(
                    "upgrade",
                    "--to-image",
                    image,
                    "--kubeconfig",
                    sandbox.kubeconfig().toString()));

            eventually(() -> assertThat(sandbox.kubectl(
                                    "get",
                                    "clusterversion/version",
                                    "-o",
                                    "jsonpath={.status.history[0]['version','state','verified']}")
                            .stdout())
                    .isEqualTo("1.0.0 Completed true"));
            eventually(() -> assertThat(
                            (replicas.get(0).get("/metrics") + replicas.get(1).get("/metrics")).lines())
                    .containsOnlyOnce(
                            "lading_leader 1.0",
                            "lading_leader 0.0",
                            "cluster_installer{invoker=\"\",type=\"\",version=\"\"} 1.0",
                            "lading_progress_percent{version=\"1.0.0\"} 100.0")
                    .filteredOn(line -> line.startsWith("cluster_operator_up{name=\"router\""))
                    .hasSize(1));
        }
    }

    /** In one place, and then moved, since the cache must survive the copy between build stages. */
    private void assemble() throws IOException {
        Path built = root.resolve("built");
        CommandResult.run(
                        List.of(
                                "env",
                                "JAVA_HOME=" + System.getProperty("java.home"),
                                DEPLOY.resolve("image/assemble").toString(),
                                System.getProperty("lading.archive"),
                                built.toString()),
                        "")
                .orThrow();
        Files.move(built, Files.createDirectories(root.resolve("opt")).resolve("lading"));
    }

    private String publish(LocalRegistry registry) throws IOException {
        String image = registry.ref("acme:1.0.0");
        lading("push", DEPLOY.resolveSibling("manifests-samples/1.0.0").toString(), image);
        Path key = registry.newKey("publisher");
        registry.sign(image, key);
        // As the kubelet lays a Secret out.
        Path keys = root.resolve("etc/lading/keys");
        Files.copy(key, Files.createDirectories(keys.resolve("..1")).resolve("cosign.pub"));
        Files.createSymbolicLink(keys.resolve("..data"), Path.of("..1"));
        Files.createSymbolicLink(keys.resolve("cosign.pub"), Path.of("..data/cosign.pub"));
        return image;
    }

    private Path mountServiceAccount(Sandbox sandbox) throws IOException {
        Path account = Files.createDirectories(root.resolve("serviceaccount"));
        Files.writeString(account.resolve("token"), sandbox.tokenFor("lading-system", "lading"));
        Files.writeString(account.resolve("ca.crt"), Pem.of(sandbox.serving().authority()));
        Files.writeString(account.resolve("namespace"), "lading-system");
        return account;
    }

    private Replica start(JsonNode container, URI server, Path account) throws IOException {
        int port;
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        ProcessBuilder builder = new ProcessBuilder();
        Map<String, String> environment = builder.environment();
        environment.clear();
        for (String line : Files.readAllLines(DEPLOY.resolve("image/Containerfile"))) {
            String[] words = line.split("[ =]", 3);
            switch (words[0]) {
                case "ENV" -> environment.put(words[1], inRoot(words[2]));
                case "ENTRYPOINT" -> builder.command().add(inRoot(Json.text(Json.MAPPER.readTree(words[1]), "/0")));
                default -> {}
            }
        }
        Json.items(container, "/env")
                .forEach(variable ->
                        environment.put(Json.text(variable, "/name"), inRoot(Json.text(variable, "/value"))));
        Json.texts(container, "/args")
                .forEach(word ->
                        builder.command().add(inRoot(word).replaceFirst("^0\\.0\\.0\\.0:\\d+$", "127.0.0.1:" + port)));
        // With AOTMode=on the JVM fails, where it would otherwise go on without a cache that does not fit.
        environment.merge("LADING_JAVA_OPTS", " -XX:AOTMode=on", String::concat);
        environment.putAll(Map.of(
                "PATH", "/usr/bin:/bin",
                "HOME", root.toString(),
                "KUBERNETES_SERVICE_HOST", server.getHost(),
                "KUBERNETES_SERVICE_PORT", String.valueOf(server.getPort()),
                "LADING_SERVICE_ACCOUNT_DIR", account.toString()));
        Path log = root.resolve(port + ".log");
        replicas.add(new Replica(
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), port, log));
        return replicas.getLast();
    }

    private String inRoot(String text) {
        return CONTAINER_PATH.matcher(text).replaceAll(Matcher.quoteReplacement(root.toString()) + "$0");
    }

    private void lading(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "JAVA_HOME=" + root.resolve("opt/lading/runtime"),
                "LADING_CACHE_DIR=" + root.resolve("publisher"),
                root.resolve("opt/lading/bin/lading").toString()));
        command.addAll(List.of(arguments));
        CommandResult.run(command, "").orThrow();
    }

    private void eventually(ThrowingRunnable assertion) throws IOException {
        try {
            await().atMost(Duration.ofSeconds(60)).ignoreExceptions().untilAsserted(assertion);
        } catch (ConditionTimeoutException e) {
            for (Replica replica : replicas) {
                e.addSuppressed(new AssertionError("a replica's log:\n" + Files.readString(replica.log())));
            }
            throw e;
        }
    }
}
