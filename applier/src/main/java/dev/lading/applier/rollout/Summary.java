package dev.lading.applier.rollout;

import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Attempt;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.Progress;
import dev.lading.payload.Durations;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Ending;
import dev.lading.taskgraph.RunResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens to a run and sums it up. */
final class Summary implements Consumer<Event> {
    /** Why a run was ended from outside. */
    record Stop(Outcome.Result result, String reason, String message) {}

    private final Plan plan;
    private final long start = System.nanoTime();
    private final Map<Action, Integer> actions = new EnumMap<>(Action.class);
    private final List<ObjectId> pruned = new ArrayList<>();
    private int withoutHealthRule;

    Summary(Plan plan) {
        this.plan = plan;
        plan.changes().stream()
                .map(Change::action)
                .filter(action -> !action.writes())
                .forEach(action -> actions.merge(action, 1, Integer::sum));
    }

    @Override
    public synchronized void accept(Event event) {
        switch (event) {
            case Event.Applied applied -> actions.merge(applied.action(), 1, Integer::sum);
            case Event.Pruned(var id) -> pruned.add(id);
            case Event.Settled settled when !settled.checked() -> withoutHealthRule++;
            default -> {}
        }
    }

    synchronized Outcome outcome(RunResult<Task> run, Progress progress, @Nullable Stop stopped) {
        Stop ending = ending(run, progress, stopped);
        List<Removal> leftBehind = run.ending() == Ending.SUCCEEDED ? plan.removals(Removal.Fate.LEAVE) : List.of();
        return new Outcome(
                ending.result(),
                ending.reason(),
                ending.message(),
                progress,
                Collections.unmodifiableMap(new EnumMap<>(actions)),
                withoutHealthRule,
                List.copyOf(pruned),
                leftBehind,
                run.slowestChain(),
                Duration.ofNanos(System.nanoTime() - start));
    }

    private Stop ending(RunResult<Task> run, Progress progress, @Nullable Stop stopped) {
        if (run.ending() == Ending.SUCCEEDED) {
            return plan.options().waits()
                    ? new Stop(Outcome.Result.COMPLETED, "", "Cluster version is " + progress.version())
                    : new Stop(
                            Outcome.Result.APPLIED,
                            Attempt.NOT_AWAITED,
                            "everything is applied, and readiness was not awaited");
        }
        if (stopped != null) {
            return stopped;
        }
        List<Blocker> failures =
                progress.blockers().stream().filter(Blocker::failed).toList();
        if (!failures.isEmpty()) {
            boolean alike = failures.stream().map(Blocker::reason).distinct().count() == 1;
            return new Stop(
                    Outcome.Result.FAILED, alike ? failures.getFirst().reason() : "MultipleErrors", describe(failures));
        }
        return switch (run.ending()) {
            case TIMED_OUT ->
                new Stop(
                        Outcome.Result.TIMED_OUT,
                        "TimedOut",
                        "timed out after " + Durations.format(plan.options().timeout())
                                + (progress.blockers().isEmpty()
                                        ? " with " + (progress.total() - progress.done())
                                                + " objects to go, and the server slow to answer"
                                        : " waiting for " + describe(progress.blockers())));
            case FAILED ->
                new Stop(
                        Outcome.Result.FAILED,
                        "UpdatePayloadFailed",
                        String.valueOf(run.failed().values().iterator().next().getMessage()));
            default -> new Stop(Outcome.Result.INTERRUPTED, "Interrupted", "the run was interrupted");
        };
    }

    private static String describe(List<Blocker> blockers) {
        Blocker first = blockers.getFirst();
        return first.object()
                + (first.place().isEmpty() ? "" : " (" + first.place() + ")")
                + ": " + first.message()
                + (first.cause().isEmpty() ? "" : "; " + first.cause())
                + (blockers.size() > 1 ? " (and " + (blockers.size() - 1) + " more)" : "");
    }
}
