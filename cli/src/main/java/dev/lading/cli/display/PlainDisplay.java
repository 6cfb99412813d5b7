package dev.lading.cli.display;

import dev.lading.applier.rollout.Event;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Progress;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A run in a pipe or a log: one line for each change. */
final class PlainDisplay implements RunDisplay {
    /** A wait is news once it is this long, or has a cause. */
    private static final Duration WORTH_TELLING = Duration.ofSeconds(2);

    private final Terminal terminal;
    private final Map<ObjectId, String> told = new HashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());
    private List<Blocker> blockers = List.of();
    private long finishedLevels;

    PlainDisplay(Terminal terminal) {
        this.terminal = terminal;
        var _ = timer.scheduleWithFixedDelay(this::tellBlockers, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public synchronized void accept(Event event) {
        switch (event) {
            case Event.Applied applied
            when applied.action().writes() ->
                terminal.print(
                        "level " + applied.level() + ": " + Verbs.done(applied.action()) + " " + applied.object());
            case Event.Pruned(var object) -> terminal.print("pruned " + object);
            case Event.Retried(var object, var _, var message) -> tell(object, "retrying " + object + ": " + message);
            case Event.Failed(var object, var _, var message) -> terminal.print("failed " + object + ": " + message);
            case Event.Settled settled
            when told.remove(settled.object()) != null -> terminal.print("ready " + settled.object());
            case Event.Progressed(var progress) -> {
                blockers = progress.blockers();
                tellProgress(progress);
                tellBlockers();
            }
            case Event.Finished(var outcome) -> {
                blockers = List.of();
                terminal.print(RunLines.closing(outcome, Integer.MAX_VALUE));
            }
            default -> {}
        }
        List<Line> lasting = RunLines.lasting(event, Integer.MAX_VALUE);
        if (!lasting.isEmpty()) {
            terminal.print(lasting);
        }
    }

    @Override
    public void close() {
        timer.shutdown();
    }

    /** Each time that a level ends. */
    private void tellProgress(Progress progress) {
        long finished = progress.levels().stream()
                .filter(level -> level.done() == level.total())
                .count();
        if (finished > finishedLevels && progress.done() < progress.total() && progress.phase() != Phase.RECONCILING) {
            finishedLevels = finished;
            terminal.print(
                    progress.done() + " of " + progress.total() + " done (" + progress.percent() + "% complete)");
        }
    }

    private synchronized void tellBlockers() {
        Instant longAgo = Instant.now().minus(WORTH_TELLING);
        blockers.stream()
                .filter(blocker -> !blocker.failed())
                .filter(blocker -> !blocker.cause().isEmpty() || blocker.since().isBefore(longAgo))
                .forEach(blocker -> tell(blocker.object(), "waiting for " + blocker.describe()));
    }

    private void tell(ObjectId object, String news) {
        String before = told.getOrDefault(object, "");
        if (!before.lines().toList().contains(Text.safe(news))) {
            told.put(object, before + Text.safe(news) + "\n");
            terminal.print(news);
        }
    }
}
