package dev.lading.cli.terminal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Wording and layout of plain text. */
public final class Text {
    private static final Pattern OBEYED =
            Pattern.compile("[\\p{Cc}\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069]");

    private Text() {}

    /** One line in which whatever a terminal would obey, from escape sequences to changes of direction, is spelt out. */
    public static String safe(String text) {
        return isPrintableAscii(text)
                ? text
                : OBEYED.matcher(text).replaceAll(found -> switch (found.group()) {
                    case "\n", "\t" -> " ";
                    default ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0));
                });
    }

    /** {@code 1 object} or {@code 2 objects}. */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** {@code 0.4s}, {@code 42s}, {@code 3m07s}, {@code 2h05m} or {@code 3d04h}. */
    public static String duration(Duration duration) {
        long millis = Math.max(0, duration.toMillis());
        return millis < 10_000 ? millis / 1000 + "." + millis % 1000 / 100 + "s" : seconds(duration);
    }

    /** As {@link #duration}, for a time that is known only to the second. */
    public static String seconds(Duration duration) {
        long seconds = Math.max(0, duration.toSeconds());
        if (seconds < 60) {
            return seconds + "s";
        }
        if (seconds < 3600) {
            return pair(seconds / 60, "m", seconds % 60, "s");
        }
        return duration.toDays() == 0
                ? pair(duration.toHours(), "h", duration.toMinutesPart(), "m")
                : pair(duration.toDays(), "d", duration.toHoursPart(), "h");
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    /** Breaks at spaces. A word that is longer than a line stays whole, so that it can be copied. */
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        while (text.length() - start > width) {
            int end = text.lastIndexOf(' ', start + width);
            end = end > start ? end : text.indexOf(' ', start + width);
            if (end < 0) {
                break;
            }
            lines.add(text.substring(start, end));
            start = end + 1;
        }
        lines.add(text.substring(start));
        return lines;
    }

    /** Nearly every line is, and a pattern takes several times as long to say so. */
    private static boolean isPrintableAscii(String text) {
        return text.chars().allMatch(c -> c >= ' ' && c <= '~');
    }

    private static String pair(long large, String largeUnit, long small, String smallUnit) {
        return large + largeUnit + (small < 10 ? "0" : "") + small + smallUnit;
    }
}
