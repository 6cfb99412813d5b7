package dev.lading.applier.operator.repair;

import dev.lading.applier.kube.Backoff;
import dev.lading.applier.operator.runtime.RetryDelay;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs one object's checks one at a time. Requests that come meanwhile make one more, and so does a failure. */
final class CheckQueue {
    private final Predicate<Instant> check;
    private final BooleanSupplier closed;
    private final RetryDelay afterFailure = new RetryDelay(Duration.ofMillis(100), Duration.ofSeconds(10));
    private boolean busy;
    private @Nullable Instant requested;

    /** @param check is told when it was first asked for, and says whether it has settled the matter */
    CheckQueue(Predicate<Instant> check, BooleanSupplier closed) {
        this.check = check;
        this.closed = closed;
    }

    synchronized void request() {
        requested = requested == null ? Instant.now() : requested;
        if (!busy && !closed.getAsBoolean()) {
            busy = true;
            Thread.startVirtualThread(this::work);
        }
    }

    synchronized boolean busy() {
        return busy;
    }

    private void work() {
        for (Instant since = take(); since != null; since = take()) {
            if (check.test(since)) {
                afterFailure.reset();
            } else {
                afterFailure.lengthen();
                request();
            }
            Backoff.pause(afterFailure.left());
        }
    }

    private synchronized @Nullable Instant take() {
        Instant since = closed.getAsBoolean() ? null : requested;
        requested = null;
        busy = since != null;
        return since;
    }
}
