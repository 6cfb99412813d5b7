package dev.lading.applier.kube;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Paces a loop that waits for something which no watch announces. */
public final class Backoff {
    private static final Duration SHORTEST = Duration.ofMillis(15);

    private Backoff() {}

    /** A pause that grows with the time already waited, so that a quick answer is seen quickly and a slow one costs few requests. */
    public static Duration after(Duration waited, Duration longest) {
        Duration pause = SHORTEST.plus(waited.dividedBy(3));
        return pause.compareTo(longest) < 0 ? pause : longest;
    }

    /** Asks until the answer is yes; false when {@code limit} passes first. */
    public static boolean until(Duration limit, BooleanSupplier question) {
        long start = System.nanoTime();
        while (!question.getAsBoolean()) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(limit) >= 0) {
                return false;
            }
            pause(after(waited, Duration.ofMillis(500)));
        }
        return true;
    }

    /** Waits, unless interrupted. */
    public static void pause(Duration time) {
        Concurrently.unchecked(() -> {
            Thread.sleep(time);
            return time;
        });
    }
}
