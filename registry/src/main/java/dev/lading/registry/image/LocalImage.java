package dev.lading.registry.image;

import dev.lading.payload.Json;
import dev.lading.registry.net.CappedStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** An OCI layout or a docker-save archive, whether in a folder or a tar. */
public final class LocalImage implements ImageStore {
    static final String LAYOUT_MARKER = "oci-layout";
    static final String DOCKER_MARKER = "manifest.json";

    @FunctionalInterface
    interface Files {
        InputStream open(String name) throws IOException;
    }

    private final Files files;

    LocalImage(Files files) {
        this.files = files;
    }

    List<Layer> layoutLayers() throws IOException {
        JsonNode index = ImageStore.parse(document("index.json"));
        // Several entries are one image only when they are its platforms.
        List<JsonNode> entries = Json.items(index, "/manifests");
        boolean platforms = entries.stream().allMatch(entry -> entry.has("platform"))
                && distinct(entries, "/platform") == entries.size();
        if (distinct(entries, "/digest") > 1 && !platforms) {
            throw several(distinct(entries, "/digest"));
        }
        return layers(index);
    }

    List<Layer> dockerLayers() throws IOException {
        JsonNode images = ImageStore.parse(document(DOCKER_MARKER));
        if (images.size() != 1) {
            throw several(images.size());
        }
        List<String> names = Json.texts(images, "/0/Layers");
        List<String> digests =
                Json.texts(ImageStore.parse(document(Json.text(images, "/0/Config"))), "/rootfs/diff_ids");
        if (names.size() != digests.size() || names.size() > MAX_LAYERS) {
            throw new IOException("its layers do not match its configuration, or are more than " + MAX_LAYERS);
        }
        List<Layer> layers = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            layers.add(checked(names.get(i), Digests.checked(digests.get(i)), name -> Layer.unpack(files.open(name))));
        }
        return layers;
    }

    @Override
    public byte[] manifest(String digest) throws IOException {
        byte[] manifest = document(blob(digest));
        Digests.expect(digest, Digests.of(manifest));
        return manifest;
    }

    @Override
    public Layer layer(String digest, long size) {
        return checked(blob(digest), digest, files);
    }

    private static Layer checked(String name, String digest, Files source) {
        return reader -> {
            try (InputStream content = new CappedStream(source.open(name), Layer.IMAGE_BYTES, "a layer")) {
                Digests.expect(digest, Digests.of(content));
            }
            try (InputStream content = source.open(name)) {
                reader.read(content);
            }
        };
    }

    private byte[] document(String name) throws IOException {
        try (InputStream content = new CappedStream(files.open(name), DOCUMENT_BYTES, "a manifest")) {
            return content.readAllBytes();
        }
    }

    private static String blob(String digest) {
        return "blobs/sha256/" + Digests.hex(digest);
    }

    private static long distinct(List<JsonNode> entries, String pointer) {
        return entries.stream().map(entry -> entry.at(pointer)).distinct().count();
    }

    private static IOException several(long count) {
        return new IOException("it holds " + count + " images, and a release is one");
    }
}
