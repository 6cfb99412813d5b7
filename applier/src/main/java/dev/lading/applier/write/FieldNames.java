package dev.lading.applier.write;

import java.util.regex.Pattern;

/** Compares field paths from different sources, which name list items by index or by key. */
public final class FieldNames {
    private static final Pattern LIST_ITEM = Pattern.compile("\\[[^\\]\"]*(\"[^\"]*\"[^\\]\"]*)*\\]");

    private FieldNames() {}

    /** Whether one path may lie inside the other. */
    public static boolean overlap(String one, String other) {
        String first = LIST_ITEM.matcher(one).replaceAll("") + ".";
        String second = LIST_ITEM.matcher(other).replaceAll("") + ".";
        return first.startsWith(second) || second.startsWith(first);
    }
}
