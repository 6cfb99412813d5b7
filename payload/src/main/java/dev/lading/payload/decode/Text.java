package dev.lading.payload.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The encodings that kubectl reads: UTF-8, and UTF-16 with a byte order mark. */
public final class Text {
    private Text() {}

    public static int linesBefore(String text, int index) {
        return (int) text.chars().limit(index).filter(c -> c == '\n').count();
    }

    /** The same text in UTF-8, without a mark. */
    public static byte[] utf8(byte[] content) {
        if (content.length == 0 || content[0] >= 0) {
            return content; // Starts with ASCII, so there is no mark and nothing to copy.
        }
        try (BOMInputStream marked = BOMInputStream.builder()
                .setByteArray(content)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
            return new String(marked.readAllBytes(), charset).getBytes(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
