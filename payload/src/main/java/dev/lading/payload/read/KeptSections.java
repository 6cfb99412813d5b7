package dev.lading.payload.read;

import dev.lading.payload.decode.Section;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;

/**
 * A little of the text of a payload that cannot be read twice, for {@link FieldLines}. The largest sections give way
 * first. They are nearly always CRDs, which are most of the bytes and have few of the findings.
 */
final class KeptSections {
    static final int MAX_BYTES = 2 << 20;

    private static final int OVERHEAD_BYTES = 64;

    private final Queue<Section> largestFirst =
            new PriorityQueue<>(Comparator.comparingInt(Section::size).reversed());
    private int bytes;

    void offer(Section section) {
        while (!fits(section)
                && !largestFirst.isEmpty()
                && largestFirst.element().size() > section.size()) {
            bytes -= cost(largestFirst.remove());
        }
        if (fits(section)) {
            largestFirst.add(section.copy());
            bytes += cost(section);
        }
    }

    Map<String, List<Section>> byFile() {
        return largestFirst.stream()
                .collect(Collectors.groupingBy(section -> section.place().file()));
    }

    private boolean fits(Section section) {
        return bytes + cost(section) <= MAX_BYTES;
    }

    private static int cost(Section section) {
        return section.size() + OVERHEAD_BYTES;
    }
}
