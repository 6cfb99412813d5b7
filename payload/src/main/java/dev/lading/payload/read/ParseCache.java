package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Limits;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import dev.lading.payload.Sha256;
import dev.lading.payload.decode.Section;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps parsed CRDs on disk, named by the SHA-256 of their text. They are most of a payload's bytes, and keeping no
 * other kind means that no credential is kept. Any trouble with the folder or an entry only means parsing again.
 */
final class ParseCache {
    /** Raise it with any change to what a document parses to, or to the form of an entry. */
    private static final String READER_VERSION = "2";

    private static final long MAX_BYTES = 128L << 20;
    /** Below this, parsing costs less than a file does. */
    private static final int SMALLEST_SECTION = 4096;

    private static final Duration USE_PRECISION = Duration.ofDays(1);
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    private final Path folder;
    private final long maxBytes;
    private final AtomicBoolean grew = new AtomicBoolean();

    private ParseCache(Path folder, long maxBytes) {
        this.folder = folder;
        this.maxBytes = maxBytes;
    }

    static Optional<ParseCache> open(Path cache) {
        return open(cache, MAX_BYTES);
    }

    /** Empty unless the folder is this user's alone: whoever can write an entry chooses what gets applied. */
    static Optional<ParseCache> open(Path cache, long maxBytes) {
        try {
            Path folder =
                    Files.createDirectories(cache.resolve("parsed"), PosixFilePermissions.asFileAttribute(PRIVATE));
            PosixFileAttributes attributes =
                    Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            boolean ours = attributes.owner().getName().equals(System.getProperty("user.name"));
            return ours && PRIVATE.containsAll(attributes.permissions())
                    ? Optional.of(new ParseCache(folder, maxBytes))
                    : Optional.empty();
        } catch (IOException | UnsupportedOperationException unusable) {
            return Optional.empty();
        }
    }

    Optional<Entry> entry(Section section) {
        if (section.size() < SMALLEST_SECTION || !section.mentions(Kinds.CRD.kind())) {
            return Optional.empty();
        }
        String name = READER_VERSION + "-" + HexFormat.of().formatHex(Sha256.of(section.bytes()));
        return Optional.of(new Entry(folder.resolve(name), section.place()));
    }

    /** Deletes the entries unused for longest until the rest fit. */
    void trim() {
        if (!grew.get()) {
            return;
        }
        record Held(Path file, long size, long used) {}
        try (Stream<Path> files = Files.list(folder)) {
            long kept = 0;
            for (Held held : files.map(file ->
                            new Held(file, file.toFile().length(), file.toFile().lastModified()))
                    .sorted(Comparator.comparingLong(Held::used).reversed())
                    .toList()) {
                kept += held.size;
                if (kept > maxBytes) {
                    Files.deleteIfExists(held.file);
                }
            }
        } catch (IOException | UncheckedIOException ignored) {
            // The next run that adds an entry trims again.
        }
    }

    /** One section's place in the cache: chunks of bytes, each after its length, and then a checksum. */
    final class Entry {
        private final Path file;
        private final Place start;

        private Entry(Path file, Place start) {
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
                grew.set(true);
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
}
