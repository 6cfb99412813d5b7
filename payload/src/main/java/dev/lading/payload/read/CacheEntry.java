package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Limits;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** One section's place in the cache: chunks of bytes, each after its length, and then a checksum. */
final class CacheEntry {
    private static final Duration USE_PRECISION = Duration.ofDays(1);

    private final Path file;
    private final Place start;
    private final Runnable onStore;

    CacheEntry(Path file, Place start, Runnable onStore) {
        this.onStore = onStore;
        this.file = file;
        this.start = start;
    }

    Optional<List<Manifest>> load() {
        try {
            long size = file.toFile().length();
            if (size < Long.BYTES || size > Limits.FILE_BYTES) {
                return Optional.empty();
            }
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
            int end = bytes.limit() - Long.BYTES;
            if (bytes.getLong(end) != checksum(bytes.array(), end)) {
                return Optional.empty();
            }
            List<Manifest> manifests = new ArrayList<>();
            while (bytes.position() < end) {
                Place place = start.down(bytes.getInt());
                ObjectNode tree = (ObjectNode) Json.MAPPER.readTree(chunk(bytes));
                Schemas.replace(tree, _ -> Schemas.sealed(chunk(bytes)));
                manifests.add(new Manifest(place, tree));
            }
            markUsed();
            return Optional.of(manifests);
        } catch (IOException | JacksonException unusable) {
            return Optional.empty();
        }
    }

    void store(List<Manifest> manifests) {
        if (manifests.isEmpty()
                || !manifests.stream().allMatch(manifest -> manifest.id().is(Kinds.CRD))) {
            return;
        }
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            for (Manifest manifest : manifests) {
                write(manifest, out);
            }
            out.writeLong(checksum(bytes.toByteArray(), bytes.size()));
            onStore.run();
            // Not atomic, and it need not be: a half-written entry fails its checksum.
            Files.write(file, bytes.toByteArray());
        } catch (IOException ignored) {
            // A full or read-only disk costs only time.
        }
    }

    private void write(Manifest manifest, DataOutputStream out) throws IOException {
        List<byte[]> chunks = new ArrayList<>();
        Manifest hollow = manifest.edit(tree -> Schemas.replace(tree, schema -> {
            chunks.add(Schemas.text(schema).getBytes(UTF_8));
            return Json.object();
        }));
        chunks.addFirst(hollow.json());
        out.writeInt(manifest.place().line() - start.line());
        for (byte[] chunk : chunks) {
            out.writeInt(chunk.length);
            out.write(chunk);
        }
    }

    private void markUsed() {
        long now = System.currentTimeMillis();
        if (now - file.toFile().lastModified() > USE_PRECISION.toMillis()) {
            var _ = file.toFile().setLastModified(now);
        }
    }

    /** Covers the name too, so that an entry under another's name is not believed. */
    private long checksum(byte[] bytes, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(file.getFileName().toString().getBytes(UTF_8));
        checksum.update(bytes, 0, length);
        return checksum.getValue();
    }

    private static String chunk(ByteBuffer bytes) {
        byte[] chunk = new byte[bytes.getInt()];
        bytes.get(chunk);
        return new String(chunk, UTF_8);
    }
}
