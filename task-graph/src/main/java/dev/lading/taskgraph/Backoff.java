package dev.lading.taskgraph;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** One task's count under one policy. A run without a retry never loads this class, or resilience4j. */
final class Backoff {
    private final Retry.AsyncContext<Object> context;

    Backoff(RetryPolicy policy) {
        IntervalFunction doubling = IntervalFunction.ofExponentialBackoff(policy.first(), 2, policy.longest());
        RetryConfig config = RetryConfig.custom()
                .maxAttempts(policy.maxAttempts())
                .intervalFunction(attempt -> jittered(doubling.apply(attempt)))
                .build();
        context = Retry.of("task", config).asyncContext();
    }

    Optional<Duration> delayAfter(Throwable error) {
        long millis = context.onError(error);
        if (millis < 0) {
            return Optional.empty();
        }
        Duration delay = Duration.ofMillis(millis);
        return Optional.of(
                error instanceof RetryAfter asked && asked.retryAfter().compareTo(delay) > 0
                        ? asked.retryAfter()
                        : delay);
    }

    /** resilience4j's own jitter comes before its cap, so tasks that reach the cap would all retry together. */
    private static long jittered(long millis) {
        return millis - ThreadLocalRandom.current().nextLong(millis / 2 + 1);
    }
}
