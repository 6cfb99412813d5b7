package dev.lading.applier.operator.runtime;

import dev.lading.applier.kube.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Slow work on a thread of its own, which wakes the loop when it ends. */
public final class BackgroundTask<T> extends FutureTask<T> {
    private final Wakeup wakeup;
    private final Instant started = Instant.now();

    private BackgroundTask(Callable<T> work, Wakeup wakeup) {
        super(work);
        this.wakeup = wakeup;
    }

    public static <T> BackgroundTask<T> start(Wakeup wakeup, Callable<T> work) {
        BackgroundTask<T> task = new BackgroundTask<>(work, wakeup);
        Thread.ofPlatform().daemon().name("operator job").start(task);
        return task;
    }

    public Instant started() {
        return started;
    }

    /** Waits for it to end, but no longer than that. */
    public void awaitEnd(Duration limit) {
        Backoff.until(limit, this::isDone);
    }

    @Override
    protected void done() {
        wakeup.signal();
    }
}
