package dev.lading.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.lading.payload.lint.Lint;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.payload.select.Profile;
import dev.lading.payload.select.Selection;
import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Small payloads from text. */
public final class Fixtures {
    /** The first three lines of a manifest whose other fields a test chooses. */
    public static final String HEAD = "apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: sample}\n";

    private Fixtures() {}

    public static Payload read(byte[] content) {
        return PayloadReader.read(new ByteArrayInputStream(content), ReadOptions.defaults());
    }

    public static Payload read(String text) {
        return read(text.getBytes(UTF_8));
    }

    /** Names and contents, alternating. */
    public static Payload files(String... namesAndContents) {
        Map<String, byte[]> files = new HashMap<>();
        for (int i = 0; i < namesAndContents.length; i += 2) {
            files.put(namesAndContents[i], namesAndContents[i + 1].getBytes(UTF_8));
        }
        return PayloadReader.read(
                "release", files, ReadOptions.defaults().withReleaseImage("registry.example/release:1"));
    }

    public static Manifest manifest(String text) {
        return read(text).manifests().getFirst();
    }

    /** The tree of some YAML fields. */
    public static ObjectNode fields(String yaml) {
        return manifest(HEAD + yaml).expanded().without(List.of("apiVersion", "kind", "metadata"));
    }

    public static String configMap(String name) {
        return annotated(name, "");
    }

    public static String annotated(String name, String annotations) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s, namespace: app, annotations: {%s}}\n"
                .formatted(name, annotations);
    }

    public static List<String> names(List<Manifest> manifests) {
        return manifests.stream().map(manifest -> manifest.id().name()).toList();
    }

    public static List<Finding> refusal(Runnable action) {
        return assertThrows(PayloadException.class, action::run).findings();
    }

    /** Lints a payload as the commands do, short of converting it. */
    public static List<Finding> lint(Payload payload) {
        Selection selection = Selection.of(payload, Profile.defaults());
        Scopes scopes = Scopes.of(selection.included());
        List<Manifest> placed = selection.included().stream()
                .map(manifest -> scopes.namespaced(manifest.id().groupKind())
                        .map(namespaced -> Scopes.place(manifest, namespaced, "app"))
                        .orElse(manifest))
                .toList();
        return Stream.concat(
                        Lint.check(placed, payload.layout()).stream(),
                        Lint.checkExcluded(selection.excluded()).stream())
                .toList();
    }
}
