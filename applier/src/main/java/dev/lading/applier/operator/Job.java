package dev.lading.applier.operator;

import dev.lading.applier.kube.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Slow work on a thread of its own, which rings a bell when it ends. */
final class Job<T> extends FutureTask<T> {
    private final Bell bell;
    private final Instant started = Instant.now();

    private Job(Callable<T> work, Bell bell) {
        super(work);
        this.bell = bell;
    }

    static <T> Job<T> start(Bell bell, Callable<T> work) {
        Job<T> job = new Job<>(work, bell);
        Thread.ofPlatform().daemon().name("operator job").start(job);
        return job;
    }

    Instant started() {
        return started;
    }

    /** Waits for it to end, but no longer than that. */
    void awaitEnd(Duration limit) {
        Backoff.until(limit, this::isDone);
    }

    @Override
    protected void done() {
        bell.ring();
    }
}
