package dev.lading.bench.faults;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** The harness's own waits. Each has a deadline. */
final class Patience {
    /** Far more than any step needs, even on a busy machine. */
    static final Duration LIMIT = Duration.ofMinutes(4);

    private static final Duration GLANCE = Duration.ofMillis(100);

    private Patience() {}

    /** False when the limit passes first. */
    static boolean until(Duration limit, BooleanSupplier done) {
        Instant deadline = Instant.now().plus(limit);
        while (!done.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            pause(GLANCE);
        }
        return true;
    }

    static void require(String what, BooleanSupplier done) {
        if (!until(LIMIT, done)) {
            throw new IllegalStateException("gave up waiting for " + what);
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }
}
