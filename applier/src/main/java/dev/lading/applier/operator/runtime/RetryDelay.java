package dev.lading.applier.operator.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** A wait that doubles each time that something goes wrong again. */
public final class RetryDelay {
    private final Duration first;
    private final Duration longest;
    private Duration next;
    private Instant until = Instant.EPOCH;

    public RetryDelay(Duration first, Duration longest) {
        this.first = first;
        this.longest = longest;
        this.next = first;
    }

    public void lengthen() {
        until = Instant.now().plus(next);
        next = Collections.min(List.of(next.multipliedBy(2), longest));
    }

    public void reset() {
        next = first;
        until = Instant.EPOCH;
    }

    public Duration left() {
        Duration left = Duration.between(Instant.now(), until);
        return left.isPositive() ? left : Duration.ZERO;
    }

    /** Whether it has passed. If not, the loop wakes when it has. */
    public boolean isOver(Wakeup wakeup) {
        if (left().isZero()) {
            return true;
        }
        wakeup.signalAt(until);
        return false;
    }
}
