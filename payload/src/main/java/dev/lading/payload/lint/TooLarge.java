package dev.lading.payload.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import java.util.Collection;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Content past the API server's fixed limits. */
final class TooLarge implements Rule {
    private static final int ANNOTATION_BYTES = 256 << 10;
    private static final int DATA_BYTES = 1 << 20;

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        JsonNode tree = manifest.tree();
        Map<String, String> annotations = Json.textMap(tree, "/metadata/annotations");
        if (bytes(annotations.keySet()) + bytes(annotations.values()) > ANNOTATION_BYTES) {
            report.error("too-large", "metadata.annotations", "are over the API server's limit of 256 KiB", "");
        }
        boolean secret = manifest.id().is(Kinds.SECRET);
        if (secret || manifest.id().is(Kinds.CONFIG_MAP)) {
            Map<String, String> plain = Json.textMap(tree, secret ? "/stringData" : "/data");
            Map<String, String> encoded = Json.textMap(tree, secret ? "/data" : "/binaryData");
            encoded.keySet().removeAll(plain.keySet());
            long decoded = encoded.values().stream()
                    .mapToLong(text ->
                            text.chars().filter(c -> c > ' ' && c != '=').count() * 3 / 4)
                    .sum();
            if (bytes(plain.values()) + decoded > DATA_BYTES) {
                report.error(
                        "too-large",
                        "data",
                        "is over the API server's limit of 1 MiB",
                        "Split it among several objects");
            }
        }
    }

    private static long bytes(Collection<String> texts) {
        return texts.stream().mapToLong(text -> text.getBytes(UTF_8).length).sum();
    }
}
