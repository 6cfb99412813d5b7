package dev.lading.registry.remote;

import dev.lading.registry.image.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Blobs by digest in a folder of the user's own, the least recently used going first. Processes may share it. It is
 * only ever a short cut: content is checked on the way out, and any failure is a miss.
 */
public record BlobCache(@Nullable Path folder, long capacity) {
    private static final long DEFAULT_CAPACITY = 1L << 30;

    private record Stored(Path file, long size, FileTime used) {}

    /** Inside Lading's cache folder; with none, keeps nothing. */
    public static BlobCache in(@Nullable Path cache) {
        return new BlobCache(cache == null ? null : cache.resolve("blobs"), DEFAULT_CAPACITY);
    }

    /** The caller closes the stream. */
    Optional<InputStream> open(String digest) {
        if (folder == null) {
            return Optional.empty();
        }
        Path file = folder.resolve(Digests.hex(digest));
        try {
            var channel = FileChannel.open(file);
            try {
                // Checks and reads one open file, whatever happens to its name meanwhile.
                InputStream content = Channels.newInputStream(channel);
                Digests.expect(digest, Digests.of(content));
                channel.position(0);
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
                return Optional.of(content);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    void put(String digest, long size, InputStream content) {
        if (folder == null || size > capacity) {
            return;
        }
        try {
            Files.createDirectories(folder);
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            shrink(folder, capacity - size);
            Path partial = Files.createTempFile(folder, "partial", "");
            try (var out = Files.newOutputStream(partial)) {
                content.transferTo(out);
                Files.move(partial, folder.resolve(Digests.hex(digest)), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                FileUtils.deleteQuietly(partial.toFile());
            }
        } catch (IOException | UnsupportedOperationException _) {
            // A full or read-only disk costs only the next pull's time.
        }
    }

    private static void shrink(Path folder, long room) throws IOException {
        List<Stored> stored = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                var attributes = Files.readAttributes(file, BasicFileAttributes.class);
                stored.add(new Stored(file, attributes.size(), attributes.lastModifiedTime()));
            }
        }
        stored.sort(Comparator.comparing(Stored::used).reversed());
        long total = 0;
        for (Stored entry : stored) {
            total += entry.size;
            if (total > room) {
                Files.deleteIfExists(entry.file);
            }
        }
    }
}
