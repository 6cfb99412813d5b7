package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.lading.payload.Fixtures;
import dev.lading.payload.Manifest;
import dev.lading.payload.Payload;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Slot;
import dev.lading.payload.lint.Operator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.node.StringNode;

/** Mutates valid input at random. Only a {@link PayloadException} may come of it, and what is read must be written back whole. */
@EnabledIfSystemProperty(named = "fuzz.seconds", matches = "\\d+")
class MutationFuzzTest {
    private static final List<String> SNIPPETS = List.of(
            "\n",
            "\n---\n",
            "\n...\n",
            "\r",
            "\t",
            " ",
            ": ",
            "- ",
            "? ",
            "?",
            ":",
            "[",
            "]",
            "{",
            "}",
            ",",
            "\"",
            "'",
            "\\",
            "\\u",
            "\\U",
            "\\ud800",
            "#",
            "|",
            ">+2",
            "&a ",
            "*a",
            "<<: ",
            "!!int ",
            "!!binary ",
            "!",
            "%",
            "%TAG ! ",
            "~",
            "0x",
            "1e999",
            ".inf",
            "_",
            "9".repeat(30),
            "{{",
            "}}",
            "{{- ",
            "`",
            "/",
            "=",
            "\ufeff",
            "\u0085",
            "\u2028",
            "😀",
            "\0",
            "items: ",
            "List",
            "0000_");
    private static final String TEMPLATE = Fixtures.HEAD
            + "a: '{{.ReleaseImage}} {{ \"{{ \\\"x\\u0041\\\" }}\" }} {{- /* c */ -}} {{index .Images `cli`}}'";
    private static final String ANNOTATED = Fixtures.annotated("a", """
            lading.dev/ready-when: "status.c[type=A].x=1", lading.dev/ignore-fields: 'a[*].b["c"], d[0]', lading.dev/timeout: 1h2.5m,
            lading.dev/depends-on: "A.b/c/d", lading.dev/run-level: "10", release.openshift.io/feature-gate: "-A"
            """);

    private final long seed = Long.getLong("fuzz.seed", System.nanoTime());
    private final Random random = new Random(seed);

    @Test
    void anyInputIsReadOrRefused() throws IOException {
        GeneratedYaml generated = new GeneratedYaml(seed);
        byte[] tar = TarsTest.tar("a.yaml", "b.yaml>a.yaml");
        Instant end = Instant.now().plusSeconds(Long.getLong("fuzz.seconds"));
        long runs = 0;
        for (; Instant.now().isBefore(end); runs++) {
            String name = "0000_10_a_b.yaml";
            Map<String, byte[]> files = switch (random.nextInt(8)) {
                case 0 -> Map.of(name, mutate(Operator.YAML));
                case 1 -> Map.of(name, mutate(ANNOTATED));
                case 2 ->
                    Map.of(name, mutate(Fixtures.manifest(generated.document()).json()));
                case 3 -> Map.of(new String(mutate("sub/" + name), UTF_8), ANNOTATED.getBytes(UTF_8));
                case 4 ->
                    Map.of(
                            "manifests/a.yaml",
                            mutate(TEMPLATE),
                            "release-manifests/release-metadata",
                            maybeMutate("{\"version\": \"1.0.0-rc.1\", \"previous\": [\"0.9.0\"]}"),
                            "release-manifests/image-references",
                            maybeMutate(
                                    "{kind: ImageStream, metadata: {name: 1.0.0-rc.1}, spec: {tags: [{name: cli}]}}"));
                case 5 -> Map.of("-", mutate(tar));
                default -> Map.of(name, mutate(generated.document()));
            };
            assertDoesNotThrow(
                    () -> exercise(files),
                    () -> "seed " + seed + ": "
                            + files.entrySet().stream()
                                    .map(file -> file.getKey() + " "
                                            + StringNode.valueOf(new String(file.getValue(), UTF_8)))
                                    .toList());
        }
        System.out.println(runs + " inputs from seed " + seed);
    }

    private static void exercise(Map<String, byte[]> files) {
        Payload payload;
        try {
            payload = files.containsKey("-")
                    ? Fixtures.read(files.get("-"))
                    : PayloadReader.read("fuzz", files, ReadOptions.defaults());
            payload.fields().locate(Fixtures.lint(payload));
        } catch (PayloadException refused) {
            assertThat(refused.getMessage()).isNotBlank();
            return;
        }
        for (Manifest manifest : payload.manifests()) {
            assertThat(Slot.of(manifest).level()).isNotNegative();
            assertThat(Fixtures.manifest(YamlWriter.write(manifest)).tree()).isEqualTo(manifest.tree());
            assertThat(Fixtures.read(manifest.json()).manifests().getFirst().tree())
                    .isEqualTo(manifest.tree());
        }
    }

    private byte[] maybeMutate(String text) {
        return random.nextInt(4) == 0 ? mutate(text) : text.getBytes(UTF_8);
    }

    private byte[] mutate(String text) {
        return mutate(text.getBytes(UTF_8));
    }

    private byte[] mutate(byte[] bytes) {
        byte[] inserted = random.nextInt(5) == 0
                ? new byte[] {(byte) random.nextInt()}
                : SNIPPETS.get(random.nextInt(SNIPPETS.size())).getBytes(UTF_8);
        int from = random.nextInt(bytes.length + 1);
        int to = Math.min(
                bytes.length, from + (random.nextBoolean() ? inserted.length : random.nextInt(3) * random.nextInt(6)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, from);
        out.writeBytes(inserted);
        out.write(bytes, to, bytes.length - to);
        return random.nextBoolean() ? mutate(out.toByteArray()) : out.toByteArray();
    }
}
