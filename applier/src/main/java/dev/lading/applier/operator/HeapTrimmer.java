package dev.lading.applier.operator;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Asks for the full collections by which memory goes back to the system. The serial collector makes none of its own
 * until the heap has reached its limit, so whatever lives for a while and then dies, as a watch or a plan does, would
 * pile up until then. Only the loop's thread uses it.
 */
final class HeapTrimmer {
    private static final long LEAST_GROWTH = 2 << 20;

    /** A large heap takes longer to collect, and may grow by this share of itself. */
    private static final int GROWTH_DIVISOR = 16;

    private static final Duration SHORTEST_GAP = Duration.ofSeconds(10);

    /** For what was still in use at the last collection and has died unannounced. */
    private static final Duration LONGEST_GAP = Duration.ofMinutes(5);

    private final LongSupplier heapBytes;
    private final Runnable collector;
    private final LongSupplier nanos;
    private long trimmedBytes;
    private long trimmedAt;
    private boolean garbageExpected;

    HeapTrimmer() {
        this(Runtime.getRuntime()::totalMemory, System::gc, System::nanoTime);
    }

    HeapTrimmer(LongSupplier heapBytes, Runnable collector, LongSupplier nanos) {
        this.heapBytes = heapBytes;
        this.collector = collector;
        this.nanos = nanos;
        this.trimmedBytes = heapBytes.getAsLong();
        this.trimmedAt = nanos.getAsLong();
    }

    void expectGarbage() {
        garbageExpected = true;
    }

    /** After each turn. {@code busy} says that a plan is in use, which is many times the size of what stays. */
    void trimIfDue(boolean busy) {
        Duration gap = Duration.ofNanos(nanos.getAsLong() - trimmedAt);
        boolean grown = heapBytes.getAsLong() - trimmedBytes > Math.max(LEAST_GROWTH, trimmedBytes / GROWTH_DIVISOR);
        if ((garbageExpected && !busy) || gap.compareTo(grown ? SHORTEST_GAP : LONGEST_GAP) >= 0) {
            collector.run();
            trimmedBytes = heapBytes.getAsLong();
            trimmedAt = nanos.getAsLong();
        }
        garbageExpected = busy;
    }
}
