package dev.lading.payload.read;

import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.decode.Scalars;
import java.util.HexFormat;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Writes YAML that kubectl and {@link PayloadReader} both read back to the same tree. A YAML 1.2 library would leave
 * {@code on} and {@code 0644} unquoted, and kubectl would change them.
 */
public final class YamlWriter {
    /** Parsers give up on a key without {@code ?} after 1,024 characters. */
    private static final int LONGEST_SIMPLE_KEY = 512;

    private final StringBuilder out = new StringBuilder();

    private YamlWriter() {}

    /** One document, without a {@code ---} line and with a final line break. */
    public static String write(Manifest manifest) {
        YamlWriter writer = new YamlWriter();
        writer.collection(manifest.tree(), 0);
        return writer.out.toString();
    }

    /** The first line is already indented. */
    private void collection(JsonNode node, int indent) {
        int pending = 0;
        if (node.isArray()) {
            for (JsonNode item : node) {
                out.repeat(' ', pending).append("- ");
                pending = indent;
                if (item.isContainer() && !item.isEmpty()) {
                    collection(item, indent + 2);
                } else {
                    scalar(item, indent + 2);
                }
            }
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            out.repeat(' ', pending);
            pending = indent;
            field(field.getKey(), field.getValue(), indent);
        }
    }

    private void field(String name, JsonNode held, int indent) {
        JsonNode value = held.isPojo() ? Json.MAPPER.readTree(Schemas.text(held)) : held;
        String key = inline(name);
        if (key.length() > LONGEST_SIMPLE_KEY) {
            out.append("? ").append(key).append('\n').repeat(' ', indent).append(':');
        } else {
            out.append(key).append(':');
        }
        if (value.isContainer() && !value.isEmpty()) {
            int inner = value.isArray() ? indent : indent + 2;
            out.append('\n').repeat(' ', inner);
            collection(value, inner);
        } else {
            out.append(' ');
            scalar(value, indent + 2);
        }
    }

    private void scalar(JsonNode value, int indent) {
        if (value.isContainer()) {
            out.append(value.isArray() ? "[]\n" : "{}\n");
        } else if (!value.isString()) {
            out.append(value.isNull() ? "null" : value.asString()).append('\n');
        } else if (fitsBlock(value.stringValue())) {
            block(value.stringValue(), indent);
        } else {
            out.append(inline(value.stringValue())).append('\n');
        }
    }

    private void block(String text, int indent) {
        out.append(text.endsWith("\n\n") ? "|+\n" : text.endsWith("\n") ? "|\n" : "|-\n");
        for (int start = 0; start < text.length(); ) {
            int next = text.indexOf('\n', start);
            int end = next < 0 ? text.length() : next;
            out.repeat(' ', end == start ? 0 : indent)
                    .append(text.substring(start, end))
                    .append('\n');
            start = end + 1;
        }
    }

    private static boolean fitsBlock(String text) {
        if (text.indexOf('\n') < 0
                || Character.isWhitespace(text.charAt(0))
                || text.endsWith(" ")
                || text.contains(" \n")) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != '\n' && !printable(c)) {
                return false;
            }
        }
        return true;
    }

    private static String inline(String text) {
        if (fitsPlain(text)) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append((char) c);
                case '\n' -> quoted.append("\\n");
                case '\t' -> quoted.append("\\t");
                default -> {
                    if (c > Character.MAX_VALUE || printable((char) c)) {
                        quoted.appendCodePoint(c);
                    } else {
                        quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
                    }
                }
            }
        });
        return quoted.append('"').toString();
    }

    private static boolean fitsPlain(String text) {
        boolean startsWell = !text.isEmpty()
                && (Character.isLetter(text.charAt(0))
                        || text.startsWith("/")
                        || (text.startsWith("--") && !text.startsWith("---")));
        if (!startsWell || text.endsWith(" ") || text.endsWith(":") || text.contains(": ") || text.contains(" #")) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (!printable(text.charAt(i))) {
                return false;
            }
        }
        return Scalars.resolve(text).isString();
    }

    /** Leaves out what some parser takes for a line break or a byte order mark, and what a terminal would obey. */
    private static boolean printable(char c) {
        return c < 0x7f
                ? c >= ' '
                : c > 0xa0 && c < 0xfffd && c != 0x2028 && c != 0x2029 && c != 0xfeff && !Character.isSurrogate(c);
    }
}
