package dev.lading.taskgraph;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The failed attempts of one task, counted for each policy. */
final class Attempts {
    private final Function<Throwable, RetryPolicy> retry;
    private final Map<RetryPolicy, Backoff> backoffs = new HashMap<>();
    private int failures;

    Attempts(Function<Throwable, RetryPolicy> retry) {
        this.retry = retry;
    }

    /** Counts a failure, and says how long to wait before the next attempt, if there is to be one. */
    Optional<Duration> delayAfter(Throwable error) {
        failures++;
        if (error instanceof Error || error instanceof InterruptedException) {
            return Optional.empty();
        }
        RetryPolicy policy = retry.apply(error);
        return policy.maxAttempts() == 1
                ? Optional.empty()
                : backoffs.computeIfAbsent(policy, Backoff::new).delayAfter(error);
    }

    int failures() {
        return failures;
    }
}
