package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Limits;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads tar archives into memory within {@link Limits}. Nothing is written to disk, and no link leaves the archive. */
public final class Tars {
    static final int HEADER_BYTES = 512;

    private static final int MAGIC_AT = 257;
    private static final int LONGEST_NAME = 1024;
    private static final int EXTENDED_HEADER_BYTES = 1 << 20;

    private Tars() {}

    /**
     * The wanted files of a tar, gzipped or not, by name without a leading {@code ./} or {@code /}. A later entry
     * replaces an earlier one, and a link has the content of its target. Reads the stream to its end, so that a
     * checksum on it holds, and leaves it open.
     *
     * @param source what to call the archive in an error
     * @throws PayloadException when it is damaged or past a limit, or a wanted link leads to no wanted file
     */
    public static NavigableMap<String, byte[]> read(InputStream in, String source, Predicate<String> wanted) {
        try {
            BufferedInputStream buffered = new BufferedInputStream(in);
            buffered.mark(2);
            boolean gzipped = isGzip(buffered.readNBytes(2));
            buffered.reset();
            return entries(
                    new Metered(gzipped ? new GZIPInputStream(buffered, 1 << 16) : buffered, source), source, wanted);
        } catch (IOException | IllegalArgumentException e) {
            // The library's message may quote the bytes that it took for a header.
            PayloadException refusal =
                    ReadErrors.of(source, "is not a whole tar archive: it is damaged, cut short or something else", "");
            refusal.initCause(e);
            throw refusal;
        }
    }

    static boolean isArchive(byte[] head) {
        return isGzip(head)
                || (head.length == HEADER_BYTES && new String(head, MAGIC_AT, 8, ISO_8859_1).matches("ustar *\0.*"));
    }

    private static boolean isGzip(byte[] head) {
        return head.length >= 2 && head[0] == 0x1f && head[1] == (byte) 0x8b;
    }

    private static NavigableMap<String, byte[]> entries(Metered bytes, String source, Predicate<String> wanted)
            throws IOException {
        TarArchiveInputStream tar = new TarArchiveInputStream(bytes, UTF_8.name());
        NavigableMap<String, byte[]> files = new TreeMap<>();
        Map<String, String> links = new TreeMap<>();
        Tally tally = new Tally();
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            tally.entry(source);
            if (!entry.isCheckSumOK()) {
                throw new IOException("bad header checksum");
            }
            if (Math.max(entry.getName().length(), entry.getLinkName().length()) > LONGEST_NAME) {
                throw Limits.exceeded(new Place(source, 0), "a name in the archive", LONGEST_NAME, "characters");
            }
            bytes.allow(entry.getSize());
            String name = normal(entry.getName())
                    .orElseThrow(() -> ReadErrors.of(source, "has an entry outside its root", ""));
            if (entry.isDirectory() || !wanted.test(name)) {
                continue;
            }
            if (entry.isLink() || entry.isSymbolicLink()) {
                boolean fromRoot = entry.isLink() || entry.getLinkName().startsWith("/");
                links.put(
                        name,
                        normal((fromRoot ? "" : name + "/../") + entry.getLinkName())
                                .orElse(""));
            } else {
                tally.file(name, entry.getRealSize());
                byte[] content = new byte[(int) entry.getRealSize()];
                new DataInputStream(tar).readFully(content);
                files.put(name, content);
                links.remove(name);
            }
        }
        if (!bytes.isWhole()) {
            throw new EOFException();
        }
        bytes.transferTo(OutputStream.nullOutputStream());
        links.forEach((name, target) -> {
            byte[] content = files.get(target);
            if (content == null) {
                throw ReadErrors.of(name, "is a link to no manifest in the archive", "Pack it with tar --dereference");
            }
            tally.file(name, content.length);
            files.put(name, content);
        });
        return files;
    }

    /** Empty when the name climbs out of the archive. */
    private static Optional<String> normal(String name) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : name.split("/", -1)) {
            if (part.equals("..")) {
                if (parts.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return Optional.of(String.join("/", parts));
    }

    /** Lets through only what headers have announced, since the library buffers an extended header of any size. */
    private static final class Metered extends InputStream {
        private final InputStream in;
        private final String source;
        private long count;
        private long allowed = EXTENDED_HEADER_BYTES;
        private long zeros;

        Metered(InputStream in, String source) {
            this.in = in;
            this.source = source;
        }

        void allow(long size) {
            if (size > Limits.ARCHIVE_BYTES - count) {
                throw Limits.exceeded(new Place(source, 0), "the unpacked archive", Limits.ARCHIVE_BYTES, "bytes");
            }
            allowed = count + size + EXTENDED_HEADER_BYTES;
        }

        /** An archive cut between two entries lacks the empty blocks that close it. Gzip notices a cut by itself. */
        boolean isWhole() {
            return zeros >= 2 * HEADER_BYTES || (in instanceof GZIPInputStream && count % HEADER_BYTES == 0);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            int tail = 0;
            while (tail < read && buffer[offset + read - 1 - tail] == 0) {
                tail++;
            }
            zeros = tail < read ? tail : zeros + tail;
            count += Math.max(0, read);
            if (count > allowed) {
                throw Limits.exceeded(new Place(source, 0), "a header of the archive", EXTENDED_HEADER_BYTES, "bytes");
            }
            return read;
        }
    }
}
