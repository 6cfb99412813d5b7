package dev.lading.taskgraph;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;

/**
 * How often to try, and how long to wait in between. Equal policies share one count of attempts.
 *
 * @param maxAttempts the number of attempts, the first included
 * @param first the first wait; each later one doubles, and jitter takes up to half off
 * @param longest the longest wait, unless a {@link RetryAfter} asks for more
 */
public record RetryPolicy(int maxAttempts, Duration first, Duration longest) {
    private static final Duration SHORTEST = Duration.ofMillis(1);

    public RetryPolicy {
        if (maxAttempts < 1) {
            throw new IllegalArgumentException("maxAttempts must be at least 1, but is " + maxAttempts);
        }
        if (first.compareTo(SHORTEST) < 0 || first.compareTo(longest) > 0) {
            throw new IllegalArgumentException("first must be between 1 ms and " + longest + ", but is " + first);
        }
    }

    public static RetryPolicy never() {
        return new RetryPolicy(1, SHORTEST, SHORTEST);
    }

    public static RetryPolicy backoff(int maxAttempts, Duration first, Duration longest) {
        return new RetryPolicy(maxAttempts, first, longest);
    }

    /**
     * Makes one call outside a graph, on this thread. Throws the call's last exception once its policy gives up or the
     * next attempt would start after the deadline. An attempt under way must keep its own time limit.
     */
    public static <T> T call(Function<Throwable, RetryPolicy> retry, Duration deadline, Callable<T> call)
            throws Exception {
        long start = System.nanoTime();
        Attempts attempts = new Attempts(retry);
        while (true) {
            try {
                return call.call();
            } catch (Exception error) {
                Duration left = deadline.minusNanos(System.nanoTime() - start);
                Optional<Duration> delay = attempts.delayAfter(error).filter(wait -> wait.compareTo(left) < 0);
                if (delay.isEmpty()) {
                    throw error;
                }
                Thread.sleep(delay.get());
            }
        }
    }
}
