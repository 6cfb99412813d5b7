package dev.lading.applier.operator;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** A wait that doubles each time that something goes wrong again. */
final class Delay {
    private final Duration first;
    private final Duration longest;
    private Duration next;
    private Instant until = Instant.EPOCH;

    Delay(Duration first, Duration longest) {
        this.first = first;
        this.longest = longest;
        this.next = first;
    }

    void lengthen() {
        until = Instant.now().plus(next);
        next = Collections.min(List.of(next.multipliedBy(2), longest));
    }

    void reset() {
        next = first;
        until = Instant.EPOCH;
    }

    Duration left() {
        Duration left = Duration.between(Instant.now(), until);
        return left.isPositive() ? left : Duration.ZERO;
    }

    /** Whether it has passed. If not, the bell rings when it has. */
    boolean isOver(Bell bell) {
        if (left().isZero()) {
            return true;
        }
        bell.ringAt(until);
        return false;
    }
}
