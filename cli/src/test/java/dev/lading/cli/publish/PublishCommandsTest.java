package dev.lading.cli.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.cli.fixtures.Cli;
import dev.lading.payload.Json;
import dev.lading.sandbox.registry.LocalRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("tools")
class PublishCommandsTest {
    private static String push(LocalRegistry registry, String payload, String tag) {
        return Cli.offline()
                .run("push", payload, registry.ref("shop:" + tag))
                .exits(0)
                .out()
                .strip();
    }

    @Test
    void aChannelNamesWhatWasPushedByDigest() throws IOException {
        try (LocalRegistry registry = LocalRegistry.start()) {
            String first = push(registry, Cli.sample("1.0.0"), "a");
            String second = push(registry, Cli.sample("1.1.0"), "b");

            JsonNode graph = Cli.offline()
                    .run("channel", registry.ref("shop:b"), registry.ref("shop:a"))
                    .exits(0)
                    .json();

            assertThat(Json.items(graph, "/nodes"))
                    .extracting(node -> Json.text(node, "/payload"))
                    .containsExactly(first, second);
            assertThat(graph.path("edges")).hasToString("[[0,1]]");
        }
    }

    @Test
    void historySaysWhetherASignatureWasVerifiedOrWaived(@TempDir Path payload) throws IOException {
        Files.writeString(payload.resolve("a.yaml"), "{apiVersion: v1, kind: ConfigMap, metadata: {name: signed}}");
        try (LocalRegistry registry = LocalRegistry.start()) {
            String image = push(registry, payload.toString(), "a");
            Path key = registry.newKey("trusted");
            String apply = "apply oci://" + image + " --name signed --key " + key + " --release-version ";

            assertThat(Cli.onSandbox()
                            .run((apply + "1.0.0").split(" "))
                            .exits(3)
                            .err())
                    .contains("no cosign signature");
            Cli.onSandbox().run((apply + "1.0.0 --waive signature").split(" ")).exits(0);
            registry.sign(image, key);
            Cli.onSandbox().run((apply + "1.0.1 --waive signature").split(" ")).exits(0);
        }

        assertThat(Cli.onSandbox().run("history", "--name", "signed").out())
                .containsPattern("1.0.1 .* yes\n1.0.0 .* no\n  Waived signature: .*no cosign signature");
    }
}
