package dev.lading.payload.convert;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/**
 * Regular expressions as a server reads them. RE2/J unrolls counted repeats and recurses into groups without Go's
 * limits, so a pattern that could exhaust memory or the stack gets the benefit of the doubt.
 */
final class GoPatterns {
    private static final String COUNTED_REPEAT = "\\{(1000|\\d{1,3})(,(1000|\\d{0,3}))?}";
    private static final int MOST_GROUPS = 300;

    private GoPatterns() {}

    static boolean mayCompile(String pattern) {
        try {
            if (hasFewGroups(pattern)) {
                Pattern.compile(pattern.replaceAll(COUNTED_REPEAT, "{1}"));
            }
            return true;
        } catch (PatternSyntaxException invalid) {
            return false;
        }
    }

    static boolean mayMatch(String pattern, String text) {
        if (!hasFewGroups(pattern) || pattern.split(COUNTED_REPEAT, -1).length > 2) {
            return true;
        }
        try {
            return Pattern.compile(pattern).matcher(text).find();
        } catch (PatternSyntaxException invalid) {
            return false;
        }
    }

    private static boolean hasFewGroups(String pattern) {
        return pattern.chars().filter(c -> c == '(').count() <= MOST_GROUPS;
    }
}
