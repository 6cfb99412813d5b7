package dev.lading.cli.terminal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows of text in aligned columns. */
public final class Table {
    private Table() {}

    /** The first row is the heading. */
    public static List<Line> of(List<List<String>> rows) {
        int[] widths = new int[rows.getFirst().size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], Text.safe(row.get(i)).length()));
        }
        List<Line> lines = new ArrayList<>();
        for (List<String> row : rows) {
            String text = IntStream.range(0, widths.length)
                    .mapToObj(i -> Text.padded(Text.safe(row.get(i)), widths[i]))
                    .collect(Collectors.joining("   "));
            lines.add(Line.of(lines.isEmpty() ? Style.BOLD : Style.PLAIN, text.stripTrailing()));
        }
        return lines;
    }
}
