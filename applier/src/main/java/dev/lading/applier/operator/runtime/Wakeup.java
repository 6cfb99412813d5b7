package dev.lading.applier.operator.runtime;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.kube.Concurrently;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Wakes a loop. A signal that comes while the loop is awake is kept for its next wait. */
public final class Wakeup {
    private final Semaphore signals = new Semaphore(0);
    private @Nullable Instant deadline;

    /** From any thread. */
    public void signal() {
        signals.release();
    }

    /** Ends the next wait by then. Only for the loop's own thread. */
    public void signalAt(Instant time) {
        deadline = deadline == null || time.isBefore(deadline) ? time : deadline;
    }

    public void await(Duration longest) {
        Instant now = Instant.now();
        signalAt(now.plus(longest));
        long millis = Duration.between(now, requireNonNull(deadline)).toMillis() + 1;
        deadline = null;
        Concurrently.unchecked(() -> signals.tryAcquire(millis, TimeUnit.MILLISECONDS));
        signals.drainPermits();
    }
}
