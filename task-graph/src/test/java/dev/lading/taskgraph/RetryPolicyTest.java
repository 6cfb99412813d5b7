package dev.lading.taskgraph;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
    private static final class Throttled extends Exception implements RetryAfter {
        @Override
        public Duration retryAfter() {
            return Duration.ofHours(1);
        }
    }

    private final AtomicInteger calls = new AtomicInteger();

    private Callable<String> failing(int times, Exception error) {
        return () -> {
            if (calls.incrementAndGet() <= times) {
                throw error;
            }
            return "answer";
        };
    }

    private static RetryPolicy threeAttempts(Throwable unused) {
        return RetryPolicy.backoff(3, ofMillis(1), ofMillis(1));
    }

    @Test
    void waitsDoubleUpToTheLongestAndKeepTheirJitter() {
        Attempts attempts = new Attempts(_ -> RetryPolicy.backoff(Integer.MAX_VALUE, ofSeconds(1), ofSeconds(4)));

        List<Duration> waits = Stream.generate(
                        () -> attempts.delayAfter(new IOException()).orElseThrow())
                .limit(100)
                .toList();

        assertThat(waits.get(0)).isBetween(ofMillis(500), ofSeconds(1));
        assertThat(waits.get(1)).isBetween(ofSeconds(1), ofSeconds(2));
        assertThat(waits.subList(2, 100)).allSatisfy(wait -> assertThat(wait).isBetween(ofSeconds(2), ofSeconds(4)));
        assertThat(waits.stream().skip(50).distinct()).hasSizeGreaterThan(1);
    }

    @Test
    void eachPolicyCountsItsOwnAttempts() {
        Attempts attempts = new Attempts(
                error -> RetryPolicy.backoff(2, ofMillis(1), ofMillis(error instanceof Throttled ? 1 : 2)));

        assertThat(attempts.delayAfter(new IOException())).isPresent();
        assertThat(attempts.delayAfter(new Throttled())).contains(Duration.ofHours(1));
        assertThat(attempts.delayAfter(new IOException())).isEmpty();
    }

    @Test
    void aSingleCallIsRetriedUntilItAnswers() throws Exception {
        assertThat(RetryPolicy.call(RetryPolicyTest::threeAttempts, Duration.ofDays(1), failing(2, new IOException())))
                .isEqualTo("answer");
    }

    @Test
    void aSingleCallGivesUpWithItsOwnError() {
        IOException error = new IOException();

        assertThatThrownBy(
                        () -> RetryPolicy.call(RetryPolicyTest::threeAttempts, Duration.ofDays(1), failing(3, error)))
                .isSameAs(error);
        assertThat(calls).hasValue(3);
    }

    @Test
    void aSingleCallDoesNotWaitPastItsDeadline() {
        assertThatThrownBy(() ->
                        RetryPolicy.call(RetryPolicyTest::threeAttempts, ofSeconds(60), failing(1, new Throttled())))
                .isInstanceOf(Throttled.class);
    }

    @Test
    void anInterruptEndsTheWaitOfASingleCall() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> RetryPolicy.call(
                        RetryPolicyTest::threeAttempts, Duration.ofDays(1), failing(1, new Throttled())))
                .isInstanceOf(InterruptedException.class);
    }
}
