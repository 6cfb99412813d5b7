package dev.lading.bench.operator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The memory and CPU of one operator over a stretch of time. */
final class Meter {
    private static final int PARTS = 4;

    private final Stage.Replica replica;
    private final long start = System.nanoTime();
    private final double cpuBefore;
    private final long lossesBefore;
    private final List<Double> megabytes = new ArrayList<>();

    Meter(Stage.Replica replica) {
        this.replica = replica;
        this.cpuBefore = replica.cpuSeconds();
        this.lossesBefore = replica.timesSaid("LeaseLost");
        sample();
    }

    void sample() {
        megabytes.add(replica.residentMegabytes());
    }

    /** Memory rises and falls between collections, so it is the peaks that show a trend. */
    void report(String what) {
        double seconds = (System.nanoTime() - start) / 1e9;
        long losses = replica.timesSaid("LeaseLost") - lossesBefore;
        Stage.report(
                what + ", " + Math.round(seconds) + " s",
                "resident %.0f MB at first, %.0f at last; at most %s in each quarter; %.2f%% of a core%s",
                megabytes.getFirst(),
                megabytes.getLast(),
                IntStream.range(0, PARTS).mapToObj(this::peak).collect(Collectors.joining(", ")),
                100 * (replica.cpuSeconds() - cpuBefore) / seconds,
                losses == 0 ? "" : "; lost the Lease " + losses + " times");
    }

    private String peak(int part) {
        int count = megabytes.size();
        List<Double> samples = megabytes.subList(part * count / PARTS, Math.ceilDiv((part + 1) * count, PARTS));
        return String.valueOf(Math.round(Collections.max(samples)));
    }
}
