package dev.lading.applier.secrecy;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether a match is the Secret's value, or a piece of a word or number that only looks like it. */
final class Ambiguity {
    /** Anything shorter turns up in ordinary text all the time. */
    static final int SHORTEST_WORD = 4;

    private static final Pattern WORD_LIKE = Pattern.compile("(?s).{0,7}|[A-Za-z._-]{0,11}");
    private static final String JOINERS = "-_./";

    private Ambiguity() {}

    static boolean isSecretAt(String text, int start, String value) {
        if (!WORD_LIKE.matcher(value).matches()) {
            return true;
        }
        int end = start + value.length();
        boolean afterEscape = text.startsWith("\\", start - 2);
        boolean standsAlone = (afterEscape || !continuesWord(text, start - 1, -1)) && !continuesWord(text, end, 1);
        return standsAlone && (value.length() >= SHORTEST_WORD || isShownAsValue(text, start, end));
    }

    /** In quotes, or where the API server prints a value of the wrong type. */
    private static boolean isShownAsValue(String text, int start, int end) {
        boolean quoted =
                text.startsWith("\"", start - 1) && (text.startsWith("\"", end) || text.startsWith("\\\"", end));
        return quoted
                || Stream.of("Value:", "value: ", "string, got ")
                        .anyMatch(lead -> text.startsWith(lead, start - lead.length()));
    }

    private static boolean continuesWord(String text, int at, int direction) {
        return isLetterOrDigit(text, at)
                || (isLetterOrDigit(text, at + direction) && JOINERS.indexOf(text.charAt(at)) >= 0);
    }

    private static boolean isLetterOrDigit(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
    }
}
