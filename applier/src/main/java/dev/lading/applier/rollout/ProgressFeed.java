package dev.lading.applier.rollout;

import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells listeners how far a run is and what it waits for, and ends one that has failed and come to a halt. */
final class ProgressFeed {
    private static final Duration DISPLAY = Duration.ofMillis(100);
    private static final Duration DIAGNOSIS = Duration.ofMillis(1500);

    /** After a failure the run cannot complete, so it ends once nothing else has moved for this long. */
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(20);

    private final Execution execution;
    private final Consumer<Event> events;
    private @Nullable Progress shown;
    private Instant lastMove = Instant.now();

    private ProgressFeed(Execution execution, Consumer<Event> events) {
        this.execution = execution;
        this.events = events;
    }

    static void start(Timers timers, Execution execution, Consumer<Event> events) {
        timers.every(DISPLAY, Duration.ZERO, new ProgressFeed(execution, events)::tell);
        timers.every(DIAGNOSIS, Duration.ofSeconds(1), () -> execution.diagnose(false));
    }

    private void tell() {
        Progress progress = execution.progress(false, false);
        Progress before = shown;
        if (before == null || !progress.levels().equals(before.levels())) {
            lastMove = Instant.now();
        }
        if (!progress.equals(before)) {
            shown = progress;
            events.accept(new Event.Progressed(progress));
        }
        if (progress.blockers().stream().anyMatch(Blocker::failed)
                && lastMove.plus(AFTER_FAILURE).isBefore(Instant.now())) {
            execution.cancel();
        }
    }
}
