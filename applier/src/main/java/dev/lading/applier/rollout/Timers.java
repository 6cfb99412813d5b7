package dev.lading.applier.rollout;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The periodic jobs beside a run. None waits for another, and none is under way once this is closed. */
final class Timers implements AutoCloseable {
    private static final int JOBS = 4;

    private final ScheduledExecutorService executor =
            Executors.newScheduledThreadPool(JOBS, Thread.ofVirtual().factory());

    void every(Duration pause, Duration first, Runnable job) {
        var _ = executor.scheduleWithFixedDelay(job, first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        executor.shutdownNow();
        executor.close();
    }
}
