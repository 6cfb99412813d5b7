package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Finding;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import dev.lading.payload.decode.Text;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Go template actions that a release's {@code manifests/} folder uses. Any other action is an error. */
record Templates(ReadOptions options, Map<String, String> images) {
    private static final String LITERAL = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|`[^`]*+`";
    private static final Pattern ACTION = Pattern.compile("\\{\\{(?<trimBefore>-\\s)?\\s*+(?:"
            + "\\.(?<field>ReleaseImage|ClusterProfile)"
            + "|index\\s++\\.Images\\s++(?<tag>" + LITERAL + ")"
            + "|(?<literal>" + LITERAL + ")"
            + "|/\\*(?:[^*]++|\\*(?!/))*+\\*/"
            + ")\\s*+(?<trimAfter>(?<=\\s)-)?}}");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|x([0-7]\\p{XDigit})|(.))");
    private static final String ESCAPED = "abfnrtv\\\"";
    private static final String UNESCAPED = "\007\b\f\n\r\t\013\\\"";

    byte[] render(String file, byte[] content) {
        String text = new String(Text.utf8(content), UTF_8);
        if (!text.contains("{{")) {
            return content;
        }
        StringBuilder out = new StringBuilder();
        Matcher action = ACTION.matcher(text);
        int done = 0;
        boolean trimNext = false;
        for (int start = text.indexOf("{{"); start >= 0; start = text.indexOf("{{", done)) {
            try {
                if (!action.region(start, text.length()).lookingAt()) {
                    throw new IllegalArgumentException(
                            "this template action is not supported. Use .ReleaseImage, .ClusterProfile, index .Images \"tag\" or a string literal");
                }
                String before = trimNext ? text.substring(done, start).stripLeading() : text.substring(done, start);
                out.append(action.group("trimBefore") == null ? before : before.stripTrailing())
                        .append(value(action));
            } catch (IllegalArgumentException e) {
                Place place = new Place(file, Text.linesBefore(text, start) + 1);
                throw new PayloadException(Finding.error("template", place, "", String.valueOf(e.getMessage()), ""));
            }
            new Tally().file(file, out.length());
            trimNext = action.group("trimAfter") != null;
            done = action.end();
        }
        return out.append(trimNext ? text.substring(done).stripLeading() : text.substring(done))
                .toString()
                .getBytes(UTF_8);
    }

    private String value(Matcher action) {
        if (action.group("field") != null) {
            return action.group("field").equals("ReleaseImage") ? options.releaseImage() : options.clusterProfile();
        }
        if (action.group("tag") != null) {
            String tag = unquote(action.group("tag"));
            return Optional.ofNullable(images.get(tag))
                    .orElseThrow(() -> new IllegalArgumentException("image-references has no tag \"" + tag + "\""));
        }
        return action.group("literal") == null ? "" : unquote(action.group("literal"));
    }

    private static String unquote(String literal) {
        String inside = literal.substring(1, literal.length() - 1);
        return literal.startsWith("`")
                ? inside.replace("\r", "")
                : ESCAPE.matcher(inside).replaceAll(escape -> {
                    if (escape.group(3) == null) {
                        int code = HexFormat.fromHexDigits(escape.group().substring(2));
                        return Matcher.quoteReplacement(Character.toString(code));
                    }
                    int known = ESCAPED.indexOf(escape.group(3));
                    if (known < 0) {
                        throw new IllegalArgumentException(
                                "a template's string literal has an escape that is not supported");
                    }
                    return Matcher.quoteReplacement(UNESCAPED.substring(known, known + 1));
                });
    }
}
