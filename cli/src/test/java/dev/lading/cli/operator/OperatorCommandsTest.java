package dev.lading.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.cli.fixtures.Cli;
import dev.lading.payload.Json;
import dev.lading.registry.Releases;
import dev.lading.registry.SourceOptions;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.registry.LocalRegistry;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorCommandsTest {
    private final String name = "t" + UUID.randomUUID().toString().substring(0, 8);

    @TempDir
    private Path folder;

    private Cli lading(String line) {
        return Cli.onSandbox().start((line + " --name " + name).split(" "));
    }

    private void eventually(String line, String... words) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(lading(line).exits(0).out()).contains(words));
    }

    private Path release(String version, String previous) throws IOException {
        Path directory = Files.createDirectory(folder.resolve(version));
        Files.writeString(
                directory.resolve("release-metadata"),
                "{\"kind\": \"cincinnati-metadata-v0\", \"version\": \"%s\", \"previous\": [\"%s\"]}"
                        .formatted(version, previous));
        Files.writeString(
                directory.resolve("all.yaml"),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: v%s}}".formatted(name, version));
        return directory;
    }

    private static HttpResponse<String> get(String port, String path) throws IOException, InterruptedException {
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.send(
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }

    @Test
    void runServesItsProbesPausesForAHotfixAndStopsCleanly() throws Exception {
        Cli run = lading("run " + release("1.0.0", "0.9.0") + " --metrics-address 127.0.0.1:0 -o json");
        try {
            String port = Json.text(run.awaitOutput("Completed").jsonLines().getFirst(), "/msg")
                    .replaceAll("\\D", "");
            assertThat(get(port, "/healthz").statusCode()).isEqualTo(200);
            assertThat(get(port, "/readyz").statusCode()).isEqualTo(200);
            assertThat(get(port, "/metrics").body()).contains("cluster_version{");

            assertThat(lading("pause").exits(0).out()).startsWith("Paused.");
            Sandbox.shared()
                    .kubectl("patch", "configmap", name, "-p", "{\"data\": {\"value\": \"hotfix\"}}")
                    .orThrow();
            eventually("resume --dry-run", "ConfigMap default/" + name + ": data.value set by kubectl-patch");
            assertThat(lading("resume").exits(0).out()).contains("data.value", "Resumed.");
            run.awaitOutput("Repaired");
            assertThat(lading("approve").exits(3).err()).contains("no update awaits approval");
            assertThat(lading("upgrade --to 2.0.0").exits(3).err()).contains("channel has not been configured");
        } finally {
            run.interrupt().exits(0);
        }
        assertThat(lading("pause").exits(0).err()).contains("No operator manages");
    }

    @Test
    @Tag("tools")
    void upgradeListsTheChoicesAndApproveReleasesOneStep() throws Exception {
        try (LocalRegistry registry = LocalRegistry.start()) {
            List<String> images = new ArrayList<>();
            for (int minor = 1; minor <= 3; minor++) {
                Path release = release("1." + minor + ".0", "1." + (minor - 1) + ".0");
                images.add(Releases.push(release, registry.ref("shop:" + minor), SourceOptions.defaults())
                        .image());
            }
            Path graph =
                    Files.writeString(folder.resolve("graph.json"), Releases.graph(images, SourceOptions.defaults()));
            Cli run = lading("run oci://" + images.getFirst() + " --waive signature --metrics-address 127.0.0.1:0");
            try {
                run.awaitOutput("level=info reason=Completed msg=\"Cluster version is 1.1.0\"");
                lading("upgrade --channel stable --upstream " + graph).exits(0);
                eventually("upgrade", "Channel: stable", "via 1.2.0");
                lading("upgrade --follow manual").exits(0);
                eventually("upgrade", "awaits approval: 1 to update");

                assertThat(Json.text(lading("upgrade -o json").exits(0).json(), "/pending/image"))
                        .isEqualTo(images.get(1));
                assertThat(lading("approve 1.3.0").exits(3).err()).contains("is 1.2.0");
                assertThat(lading("approve 1.2.0").exits(0).out()).startsWith("Approved 1.2.0");
                eventually("upgrade", "The update to 1.3.0");
                assertThat(lading("upgrade --to-latest").exits(0).out()).isEqualTo("Requested: 1.3.0\n");
                run.awaitOutput("Cluster version is 1.3.0");
            } finally {
                run.interrupt().exits(0);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run -|cannot be stdin",
                "run no-such-folder|no-such-folder does not exist",
                "run --key no-such-key|no-such-key does not exist",
                "run --no-wait|leave --no-wait out",
                "run --metrics-key key.pem|needs both",
                "upgrade --to 1.0.0 --clear|only one of",
                "upgrade --waive signature|--waive needs",
                "upgrade --to 1.0.0 --waive everything|no check is named",
                "upgrade --follow always|automatic, manual or off",
                "upgrade --to 1.0.0 --channel fast|set the channel first"
            })
    void badUsageIsNamed(String line, String words) {
        assertThat(lading(line).exits(2).err()).contains(words);
    }
}
