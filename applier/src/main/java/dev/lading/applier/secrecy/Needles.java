package dev.lading.applier.secrecy;

import java.util.Arrays;
import java.util.Set;

/** Texts to look for, sorted so that a search costs the logarithm of their number. */
final class Needles {
    private final String[] sorted;

    Needles(Set<String> texts) {
        sorted = texts.stream().filter(text -> !text.isEmpty()).sorted().toArray(String[]::new);
    }

    boolean isEmpty() {
        return sorted.length == 0;
    }

    boolean contains(String text) {
        return Arrays.binarySearch(sorted, text) >= 0;
    }

    /** Where the longest needle that starts at {@code start} and should be masked there ends; else {@code start}. */
    int matchEnd(String text, int start) {
        int end = text.length();
        while (end > start) {
            int floor = floor(text, start, end);
            if (floor < 0) {
                break;
            }
            String needle = sorted[floor];
            int shared = sharedLength(needle, text, start, end);
            if (shared < needle.length()) {
                end = start + shared;
            } else if (Ambiguity.isSecretAt(text, start, needle)) {
                return start + shared;
            } else {
                end = start + shared - 1;
            }
        }
        return start;
    }

    /** The last needle that does not sort after the range. Any needle that starts the range also starts that one. */
    private int floor(String text, int start, int end) {
        int low = 0;
        int high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            String needle = sorted[middle];
            int shared = sharedLength(needle, text, start, end);
            if (shared == needle.length()
                    || (start + shared < end && needle.charAt(shared) < text.charAt(start + shared))) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return high;
    }

    private static int sharedLength(String needle, String text, int start, int end) {
        int limit = Math.min(needle.length(), end - start);
        int length = 0;
        while (length < limit && needle.charAt(length) == text.charAt(start + length)) {
            length++;
        }
        return length;
    }
}
