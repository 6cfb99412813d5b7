package dev.lading.registry.image;

import dev.lading.payload.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Content by digest, from a registry or a layout, and the way from a manifest or manifest list to its layers. */
public interface ImageStore {
    int DOCUMENT_BYTES = 4 << 20;
    int MAX_LAYERS = 256;
    int MAX_NESTED_LISTS = 4;

    /** A manifest's bytes, which have this digest. */
    byte[] manifest(String digest) throws IOException;

    Layer layer(String digest, long size);

    /** An image's layers from the bottom up. Of a manifest list, those of linux/amd64, or else of its first image. */
    default List<Layer> layers(JsonNode root) throws IOException {
        JsonNode manifest = root;
        for (int depth = 0; manifest.has("manifests") && depth < MAX_NESTED_LISTS; depth++) {
            manifest = parse(manifest(Digests.checked(Json.text(choose(manifest), "/digest"))));
        }
        List<JsonNode> descriptors = Json.items(manifest, "/layers");
        if (descriptors.isEmpty() || descriptors.size() > MAX_LAYERS) {
            throw new IOException("it is not an OCI or Docker v2 image of 1 to " + MAX_LAYERS + " layers");
        }
        List<Layer> layers = new ArrayList<>();
        long room = Layer.IMAGE_BYTES;
        for (JsonNode descriptor : descriptors) {
            long size = descriptor.path("size").longValue(-1);
            if (size < 0 || size > room) {
                throw new IOException("its layers have no size, or are over the limit of 4 GiB");
            }
            room -= size;
            layers.add(layer(Digests.checked(Json.text(descriptor, "/digest")), size));
        }
        return layers;
    }

    /** The same choice on every machine, so that one digest is always one payload. */
    private static JsonNode choose(JsonNode list) throws IOException {
        List<JsonNode> images = Json.items(list, "/manifests").stream()
                .filter(entry -> !platform(entry).equals("unknown/unknown"))
                .toList();
        return images.stream()
                .filter(entry -> platform(entry).equals("linux/amd64"))
                .findFirst()
                .or(() -> images.stream().findFirst())
                .orElseThrow(() -> new IOException("its manifest list holds no image"));
    }

    private static String platform(JsonNode entry) {
        return Json.text(entry, "/platform/os") + "/" + Json.text(entry, "/platform/architecture");
    }

    static JsonNode parse(byte[] document) throws IOException {
        try {
            return Json.MAPPER.readTree(document);
        } catch (JacksonException _) {
            throw new IOException("one of its manifests is not JSON");
        }
    }
}
