package dev.lading.applier.status;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Which entry a full history gives up, by CVO's scores. */
final class HistoryTrimming {
    static final int LIMIT = 100;

    private static final int ALWAYS_KEPT_NEWEST = 5;
    private static final double ESSENTIAL = 1000;
    private static final double BOUNDS_A_MINOR = 30;
    private static final double PARTIAL_ACROSS_MINORS = 20;
    private static final double PARTIAL_WITHIN_A_MINOR = -20;
    private static final double PER_STEP_OF_AGE = -1.01;
    private static final Pattern MINOR = Pattern.compile("^v?(\\d+\\.\\d+)");

    private HistoryTrimming() {}

    static int leastInformative(List<HistoryEntry> history) {
        return IntStream.range(0, history.size())
                .boxed()
                .min(Comparator.comparingDouble(index -> worth(history, index) + PER_STEP_OF_AGE * index))
                .orElseThrow();
    }

    private static double worth(List<HistoryEntry> history, int index) {
        HistoryEntry entry = history.get(index);
        Optional<String> newer = nearestCompletedMinor(history.subList(0, index).reversed());
        Optional<String> older = nearestCompletedMinor(history.subList(index + 1, history.size()));
        if (index < ALWAYS_KEPT_NEWEST || index == history.size() - 1 || (entry.completed() && newer.isEmpty())) {
            return ESSENTIAL;
        }
        Optional<String> own = Optional.of(minor(entry));
        if (entry.completed()) {
            return own.equals(newer) && own.equals(older) ? 0 : BOUNDS_A_MINOR;
        }
        if (older.isEmpty()) {
            return 0;
        }
        return own.equals(older) ? PARTIAL_WITHIN_A_MINOR : PARTIAL_ACROSS_MINORS;
    }

    private static Optional<String> nearestCompletedMinor(List<HistoryEntry> entries) {
        return entries.stream().filter(HistoryEntry::completed).findFirst().map(HistoryTrimming::minor);
    }

    private static String minor(HistoryEntry entry) {
        Matcher match = MINOR.matcher(entry.version());
        return match.find() ? match.group(1) : "";
    }
}
