package dev.lading.payload.read;

import dev.lading.payload.Kinds;
import dev.lading.payload.Sha256;
import dev.lading.payload.decode.Section;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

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

    Optional<CacheEntry> entry(Section section) {
        if (section.size() < SMALLEST_SECTION || !section.mentions(Kinds.CRD.kind())) {
            return Optional.empty();
        }
        String name = READER_VERSION + "-" + HexFormat.of().formatHex(Sha256.of(section.bytes()));
        return Optional.of(new CacheEntry(folder.resolve(name), section.place(), () -> grew.set(true)));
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
}
