package dev.lading.applier.operator;

import dev.lading.applier.Lading;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.state.WriterLease;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One replica of a release's operator. It stands by until it has the Lease, leads until it loses it, and stands by
 * again, for as long as it is not stopped. No failure of the cluster ends it.
 */
public final class Operator {
    /** Each is called by one thread at a time. */
    public record Listeners(Consumer<Event> rollouts, Consumer<OperatorEvent> operator, Consumer<LogEntry> log) {}

    /** Longer than any turn of the loop, whose requests each give up after about a minute. */
    private static final Duration STALLED = Duration.ofMinutes(5);

    private final Lading lading;
    private final Settings settings;
    private final Voice voice;
    private final Bell bell = new Bell();
    private volatile long lastTurn = System.nanoTime();
    private volatile boolean ready;
    private boolean stopping;
    private @Nullable Thread interruptible;

    public Operator(Lading lading, Settings settings, Listeners listeners) {
        this.lading = lading;
        this.settings = settings;
        this.voice = new Voice(lading.api().once(), settings.release(), listeners);
    }

    /** Returns after {@link #stop}, with the Lease handed back. */
    public void run() {
        voice.tell(new OperatorEvent.Leading(false));
        try (Onlooker onlooker = new Onlooker(lading.api().once(), settings.release(), voice, bell)) {
            Parts parts = new Parts(lading, settings, voice, bell);
            while (true) {
                try (WriterLease lease = standBy(parts)) {
                    lead(parts, lease, onlooker);
                }
            }
        } catch (CancellationException e) {
            voice.log(false, "Stopped", "the operator has stopped");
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

    private WriterLease standBy(Parts parts) {
        try (Standby standby = new Standby(parts)) {
            return turnUntil(() -> {
                Optional<WriterLease> lease = standby.tryToLead();
                ready = true;
                return lease;
            });
        }
    }

    private void lead(Parts parts, WriterLease lease, Onlooker onlooker) {
        CompletableFuture<String> lost = lease.lost().toCompletableFuture();
        var _ = lost.thenRun(bell::ring);
        voice.tell(new OperatorEvent.Leading(true));
        voice.milestone(false, "Leading", "this replica now manages the release " + settings.release());
        try (Term term = new Term(parts, lease, onlooker)) {
            String why = turnUntil(() -> {
                if (!lost.isDone()) {
                    term.turn();
                }
                return lost.isDone() ? Optional.of(lost.join()) : Optional.empty();
            });
            voice.log(true, "LeaseLost", why + "; standing by");
        } finally {
            voice.tell(new OperatorEvent.Fights(List.of()));
            voice.tell(new OperatorEvent.Leading(false));
        }
    }

    /** Only this loop is interrupted by a stop, so that whatever cleans up after it can still make requests. */
    private <T> T turnUntil(Supplier<Optional<T>> turn) {
        Delay afterFailure = new Delay(Duration.ofMillis(100), Duration.ofSeconds(2));
        try {
            allowInterrupts();
            while (true) {
                lastTurn = System.nanoTime();
                try {
                    Optional<T> result = turn.get();
                    voice.recovered("loop");
                    if (result.isPresent()) {
                        return result.get();
                    }
                    afterFailure.reset();
                    bell.await(settings.pace().poll());
                } catch (RuntimeException e) {
                    allowInterrupts();
                    voice.failed("loop", e);
                    afterFailure.lengthen();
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
