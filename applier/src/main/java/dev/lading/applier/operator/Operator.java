package dev.lading.applier.operator;

import dev.lading.applier.Lading;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.operator.records.ClusterWatcher;
import dev.lading.applier.operator.runtime.Listeners;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.RetryDelay;
import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.state.WriterLease;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One replica of a release's operator. It stands by until it has the Lease, leads until it loses it, and stands by
 * again, for as long as it is not stopped. No failure of the cluster ends it.
 */
public final class Operator {

    /** Longer than any turn of the loop, whose requests each give up after about a minute. */
    private static final Duration STALLED = Duration.ofMinutes(5);

    private final Lading lading;
    private final Settings settings;
    private final Reporter reporter;
    private final Wakeup wakeup = new Wakeup();
    private final HeapTrimmer heap = new HeapTrimmer();
    private volatile long lastTurn = System.nanoTime();
    private volatile boolean ready;
    private boolean stopping;
    private @Nullable Thread interruptible;

    public Operator(Lading lading, Settings settings, Listeners listeners) {
        this.lading = lading;
        this.settings = settings;
        this.reporter = new Reporter(lading.api().once(), settings.release(), listeners);
    }

    /** Returns after {@link #stop}, with the Lease handed back. */
    public void run() {
        reporter.emit(new OperatorEvent.Leading(false));
        try (ClusterWatcher watcher = new ClusterWatcher(lading.api().once(), settings.release(), reporter, wakeup)) {
            OperatorContext context = new OperatorContext(lading, settings, reporter, wakeup);
            while (true) {
                try (WriterLease lease = standBy(context)) {
                    lead(context, lease, watcher);
                }
                heap.expectGarbage();
            }
        } catch (CancellationException e) {
            reporter.log(false, "Stopped", "the operator has stopped");
        }
    }

    /** From any thread. An update under way is recorded, for the next leader to finish. */
    public synchronized void stop() {
        stopping = true;
        if (interruptible != null) {
            interruptible.interrupt();
        }
    }

    /** Whether the loop is turning. An outage of the API server does not count against it, as a restart mends none. */
    public boolean healthy() {
        return System.nanoTime() - lastTurn < STALLED.toNanos();
    }

    /** Whether it has reached the Lease. A standby is ready, or a new replica could never replace a leader. */
    public boolean ready() {
        return ready;
    }

    private WriterLease standBy(OperatorContext context) {
        try (Standby standby = new Standby(context)) {
            return turnUntil(() -> false, () -> {
                Optional<WriterLease> lease = standby.tryToLead();
                ready = true;
                return lease;
            });
        }
    }

    private void lead(OperatorContext context, WriterLease lease, ClusterWatcher watcher) {
        CompletableFuture<String> lost = lease.lost().toCompletableFuture();
        var _ = lost.thenRun(wakeup::signal);
        reporter.emit(new OperatorEvent.Leading(true));
        reporter.milestone(false, "Leading", "this replica now manages the release " + settings.release());
        try (LeaderLoop loop = new LeaderLoop(context, lease, watcher)) {
            String why = turnUntil(loop::isBusy, () -> {
                if (!lost.isDone()) {
                    loop.turn();
                }
                return lost.isDone() ? Optional.of(lost.join()) : Optional.empty();
            });
            reporter.log(true, "LeaseLost", why + "; standing by");
        } finally {
            reporter.emit(new OperatorEvent.Fights(List.of()));
            reporter.emit(new OperatorEvent.Leading(false));
        }
    }

    /** Only this loop is interrupted by a stop, so that whatever cleans up after it can still make requests. */
    private <T> T turnUntil(BooleanSupplier busy, Supplier<Optional<T>> turn) {
        RetryDelay afterFailure = new RetryDelay(Duration.ofMillis(100), Duration.ofSeconds(2));
        try {
            allowInterrupts();
            while (true) {
                lastTurn = System.nanoTime();
                try {
                    Optional<T> result = turn.get();
                    reporter.recovered("loop");
                    if (result.isPresent()) {
                        return result.get();
                    }
                    afterFailure.reset();
                    heap.trimIfDue(busy.getAsBoolean());
                    wakeup.await(settings.pace().poll());
                } catch (RuntimeException e) {
                    allowInterrupts();
                    reporter.failed("loop", e);
                    afterFailure.lengthen();
                    heap.trimIfDue(busy.getAsBoolean());
                    Backoff.pause(afterFailure.left());
                }
            }
        } finally {
            forbidInterrupts();
        }
    }

    private synchronized void allowInterrupts() {
        if (stopping) {
            throw new CancellationException("stopped");
        }
        interruptible = Thread.currentThread();
    }

    private synchronized void forbidInterrupts() {
        interruptible = null;
        Thread.interrupted();
    }
}
