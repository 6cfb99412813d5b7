package dev.lading.applier.desired;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.Sha256;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/** Content hashes. They are stored and published, so none depends on a Secret's values. */
public final class Digests {
    private static final int CONTENT_BYTES = 16;
    private static final int VERSION_HASH_BYTES = 8;

    private static final ObjectWriter SORTING = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private Digests() {}

    /** The JSON that a manifest's hash is taken over. */
    static byte[] hashable(Manifest manifest) {
        if (!manifest.id().is(Kinds.SECRET)) {
            return sorted(manifest.tree());
        }
        return sorted(manifest.edit(secret -> {
                    for (String field : List.of("data", "stringData")) {
                        List<String> keys = secret.path(field).propertyNames().stream()
                                .sorted()
                                .toList();
                        keys.forEach(secret.putArray(field)::add);
                    }
                    if (secret.at("/metadata/annotations") instanceof ObjectNode annotations) {
                        annotations.remove(Preparation.LAST_APPLIED);
                    }
                })
                .tree());
    }

    /** So that moving a key in a file changes nothing. */
    static byte[] sorted(JsonNode tree) {
        return SORTING.writeValueAsBytes(tree);
    }

    static String of(byte[] content) {
        return HexFormat.of().formatHex(Sha256.of(content), 0, CONTENT_BYTES);
    }

    /** Shaped like the cluster-version-operator's: 64 bits in padded base64url. */
    static String versionHash(Stream<String> hashes) {
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(Sha256.of(joined(hashes)), VERSION_HASH_BYTES));
    }

    /** A hash of whole manifests, whatever files they stand in. */
    public static String ofAll(List<Manifest> manifests) {
        return of(joined(manifests.parallelStream().map(manifest -> of(hashable(manifest)))));
    }

    private static byte[] joined(Stream<String> hashes) {
        return hashes.sorted().collect(Collectors.joining()).getBytes(UTF_8);
    }
}
