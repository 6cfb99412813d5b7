package dev.lading.applier.operator;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.kube.Concurrently;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Wakes a loop. A ring that comes while the loop is awake is kept for its next wait. */
final class Bell {
    private final Semaphore rings = new Semaphore(0);
    private @Nullable Instant alarm;

    /** From any thread. */
    void ring() {
        rings.release();
    }

    /** Ends the next wait by then. Only for the loop's own thread. */
    void ringAt(Instant time) {
        alarm = alarm == null || time.isBefore(alarm) ? time : alarm;
    }

    void await(Duration longest) {
        Instant now = Instant.now();
        ringAt(now.plus(longest));
        long millis = Duration.between(now, requireNonNull(alarm)).toMillis() + 1;
        alarm = null;
        Concurrently.unchecked(() -> rings.tryAcquire(millis, TimeUnit.MILLISECONDS));
        rings.drainPermits();
    }
}
