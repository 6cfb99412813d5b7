package dev.lading.applier.secrecy;

import dev.lading.payload.Json;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** A text as it stands between the quotes that JSON writers and Go put around it. */
final class Quoting {
    private static final String GO_ESCAPED = "\007\b\f\n\r\t\013\\\"";
    private static final String GO_ESCAPES = "abfnrtv\\\"";
    private static final String ESCAPED_IN_GO_JSON = "<>&\u2028\u2029";

    private Quoting() {}

    static boolean needsEscapes(String text) {
        return text.chars().anyMatch(c -> c < ' ' || c > '~' || "\"\\<>&".indexOf(c) >= 0);
    }

    static String json(String text) {
        String quoted = Json.MAPPER.writeValueAsString(text);
        return quoted.substring(1, quoted.length() - 1);
    }

    /** Go also escapes what could be HTML, and writes hex digits in lower case. */
    static String goJson(String text) {
        StringBuilder result = new StringBuilder();
        text.chars().forEach(c -> {
            if (ESCAPED_IN_GO_JSON.indexOf(c) >= 0 || (c < ' ' && "\b\f\n\r\t".indexOf(c) < 0)) {
                result.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                appendGo(result, c, false);
            }
        });
        return result.toString();
    }

    /** Go's {@code %q}, which prints each byte that is not UTF-8 in hex. */
    static String go(byte[] bytes) {
        StringBuilder result = new StringBuilder();
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer valid = CharBuffer.allocate(bytes.length);
        while (in.hasRemaining()) {
            boolean malformed = decoder.reset().decode(in, valid.clear(), true).isError();
            valid.flip().codePoints().forEach(c -> appendGo(result, c, true));
            if (malformed) {
                result.append("\\x").append(HexFormat.of().toHexDigits(in.get()));
            }
        }
        return result.toString();
    }

    private static void appendGo(StringBuilder result, int c, boolean escapeUnprintable) {
        int escape = GO_ESCAPED.indexOf(c);
        if (escape >= 0) {
            result.append('\\').append(GO_ESCAPES.charAt(escape));
        } else if (!escapeUnprintable || isPrintable(c)) {
            result.appendCodePoint(c);
        } else if (c < 0x80) {
            result.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
        } else if (Character.isBmpCodePoint(c)) {
            result.append("\\u").append(HexFormat.of().toHexDigits((char) c));
        } else {
            result.append("\\U").append(HexFormat.of().toHexDigits(c));
        }
    }

    private static boolean isPrintable(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL, Character.FORMAT, Character.PRIVATE_USE, Character.UNASSIGNED -> false;
            default -> c == ' ' || !Character.isSpaceChar(c);
        };
    }
}
