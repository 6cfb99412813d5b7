package dev.lading.payload.lint;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses which known word a mistyped one meant. */
final class Spelling {
    private static final int SLIPS = 2;

    private Spelling() {}

    /** A known word at most two edits away, case aside; empty when the word is itself known. */
    static Optional<String> meant(String word, Collection<String> known) {
        if (known.contains(word)) {
            return Optional.empty();
        }
        String typed = word.toLowerCase(Locale.ROOT);
        return IntStream.rangeClosed(0, SLIPS)
                .boxed()
                .flatMap(edits -> known.stream()
                        .filter(candidate -> within(typed, 0, candidate.toLowerCase(Locale.ROOT), 0, edits)))
                .findFirst();
    }

    private static boolean within(String a, int from, String b, int to, int edits) {
        int i = from;
        int j = to;
        while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
            i++;
            j++;
        }
        if (i >= a.length() || j >= b.length()) {
            return a.length() - i + b.length() - j <= edits;
        }
        return edits > 0
                && (within(a, i + 1, b, j + 1, edits - 1)
                        || within(a, i + 1, b, j, edits - 1)
                        || within(a, i, b, j + 1, edits - 1));
    }
}
