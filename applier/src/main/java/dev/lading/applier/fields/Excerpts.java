package dev.lading.applier.fields;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Shortens two long values to the part where they start to differ. */
final class Excerpts {
    private static final int WIDTH = 160;
    private static final int LEAD = 40;

    private Excerpts() {}

    static FieldChange of(String path, @Nullable String before, @Nullable String after) {
        int start = 0;
        if (before != null && after != null && Math.max(before.length(), after.length()) > WIDTH) {
            start = Math.max(0, Arrays.mismatch(before.toCharArray(), after.toCharArray()) - LEAD);
        }
        return new FieldChange(path, window(before, start), window(after, start));
    }

    private static @Nullable String window(@Nullable String text, int start) {
        if (text == null) {
            return null;
        }
        int from = boundary(text, start);
        int to = boundary(text, from + WIDTH);
        return (from > 0 ? "…" : "") + text.substring(from, to) + (to < text.length() ? "…" : "");
    }

    private static int boundary(String text, int index) {
        if (index >= text.length()) {
            return text.length();
        }
        return index > 0 && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
