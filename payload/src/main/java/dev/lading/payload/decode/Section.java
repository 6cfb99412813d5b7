package dev.lading.payload.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Limits;
import dev.lading.payload.Place;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The part of a file between two {@code ---} lines, in UTF-8. kubectl cuts a file there before it parses anything, so
 * sections can be parsed apart and in parallel.
 */
public final class Section {
    private final Place place;
    private final byte[] bytes;
    private final int from;
    private final int to;
    private final int longestLine;

    private Section(Place place, byte[] bytes, int from, int to, int longestLine) {
        this.place = place;
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.longestLine = longestLine;
    }

    /** Cuts a file that is UTF-8, or UTF-16 with a byte order mark. */
    public static List<Section> of(String file, byte[] content) {
        byte[] bytes = Text.utf8(content);
        List<Section> sections = new ArrayList<>();
        int from = 0;
        int firstLine = 1;
        int longestLine = 0;
        boolean afterDirective = false;
        for (int start = 0, line = 1; start < bytes.length; line++) {
            int end = endOfLine(bytes, start);
            if (isSeparator(bytes, start, end) && !afterDirective) {
                sections.add(new Section(new Place(file, firstLine), bytes, from, start, longestLine));
                if (sections.size() > Limits.FILES) {
                    throw Limits.exceeded(new Place(file, line), "the file", Limits.FILES, "documents");
                }
                from = Math.min(end + 1, bytes.length);
                firstLine = line + 1;
                longestLine = 0;
            }
            afterDirective = bytes[start] == '%';
            longestLine = Math.max(longestLine, end - start);
            start = end + 1;
        }
        sections.add(new Section(new Place(file, firstLine), bytes, from, bytes.length, longestLine));
        return sections;
    }

    public Place place() {
        return place;
    }

    /** The same section, no longer holding on to the rest of its file. */
    public Section copy() {
        return new Section(place, Arrays.copyOfRange(bytes, from, to), 0, size(), longestLine);
    }

    /** Its first whole lines, within so many bytes. */
    public Section head(int most) {
        int end = Math.min(to, from + most);
        while (end > from && end < to && bytes[end - 1] != '\n') {
            end--;
        }
        return new Section(place, bytes, from, end, longestLine);
    }

    public int size() {
        return to - from;
    }

    /** Whether an ASCII word is written anywhere in it. */
    public boolean mentions(String word) {
        byte[] sought = word.getBytes(UTF_8);
        for (int i = from; i <= to - sought.length; i++) {
            if (bytes[i] == sought[0] && Arrays.equals(bytes, i, i + sought.length, sought, 0, sought.length)) {
                return true;
            }
        }
        return false;
    }

    public ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes, from, to - from).slice();
    }

    /**
     * @throws PayloadException at the first mistake, which it does not quote
     */
    public void decode(Sink documents) {
        int yaml =
                byteAfterSpace(bytes, from, to) == '{' ? JsonDecoder.decode(place, bytes, from, to, documents) : from;
        if (yaml == to) {
            return;
        }
        if (to - yaml > Limits.YAML_DOCUMENT_BYTES) {
            throw Limits.exceeded(place, "the YAML document", Limits.YAML_DOCUMENT_BYTES, "bytes");
        }
        if (longestLine > Limits.STRING_BYTES) {
            throw Limits.exceeded(place, "a line of the document", Limits.STRING_BYTES, "bytes");
        }
        int linesDown =
                (int) IntStream.range(from, yaml).filter(i -> bytes[i] == '\n').count();
        YamlDecoder.decode(place.down(linesDown), new String(bytes, yaml, to - yaml, UTF_8), longestLine, documents);
    }

    /** The first byte of a range that is not white space; -1 when there is none. */
    static int byteAfterSpace(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!Character.isWhitespace(bytes[i])) {
                return Byte.toUnsignedInt(bytes[i]);
            }
        }
        return -1;
    }

    private static int endOfLine(byte[] bytes, int start) {
        int end = start;
        while (end < bytes.length && bytes[end] != '\n') {
            end++;
        }
        return end;
    }

    private static boolean isSeparator(byte[] bytes, int start, int end) {
        return end - start >= 3
                && bytes[start] == '-'
                && bytes[start + 1] == '-'
                && bytes[start + 2] == '-'
                && isBare(bytes, start + 3, end);
    }

    /** A lone CR would end the line early, and the parser must then see what follows. */
    private static boolean isBare(byte[] bytes, int from, int end) {
        int next = byteAfterSpace(bytes, from, end);
        return (next < 0 || next == '#') && IntStream.range(from, end - 1).noneMatch(i -> bytes[i] == '\r');
    }
}
