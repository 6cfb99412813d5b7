package dev.lading.applier.operator;

import dev.lading.applier.kube.Backoff;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.repair.DriftRepair;
import dev.lading.applier.operator.runtime.BackgroundTask;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.rollout.Rollout;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One rollout, in the background. */
final class BackgroundRollout {
    private static final Duration QUIET = Duration.ofSeconds(10);

    /** An update that keeps moving is not worth a second set of watches. */
    private static final Duration STANDSTILL = Duration.ofSeconds(2);

    private final Candidate origin;
    private final Prepared.Ready ready;
    private final Reporter reporter;
    private final Rollout rollout;
    private final BackgroundTask<Outcome> task;
    private final Wakeup wakeup;
    private final ClusterVersionGuard versionGuard;
    private volatile @Nullable Instant lastMove;

    /** It begins once {@code earlier} has finished the repairs that it had under way. */
    BackgroundRollout(
            OperatorContext context,
            WriterLease lease,
            ClusterVersionGuard versionGuard,
            Candidate origin,
            Prepared.Ready ready,
            @Nullable DriftRepair earlier) {
        this.origin = origin;
        this.ready = ready;
        this.reporter = context.reporter();
        this.wakeup = context.wakeup();
        this.versionGuard = versionGuard;
        this.rollout = new Rollout(ready.cluster(), ready.plan(), ready.graph(), lease, this::heard).keepingRefusal();
        Plan plan = ready.plan();
        String kind = plan.phase() == Phase.INSTALLING ? "Install" : "Update";
        if (plan.attempt().isNew()) {
            reporter.milestone(false, kind + "Started", "working towards " + version());
        } else {
            reporter.log(false, kind + "Resumed", "working towards " + version());
        }
        BooleanSupplier quiet = earlier == null ? () -> true : earlier.quiet();
        Rollout started = rollout;
        this.task = BackgroundTask.start(context.wakeup(), () -> {
            Backoff.until(QUIET, quiet);
            return started.run();
        });
    }

    Candidate origin() {
        return origin;
    }

    Prepared.Ready ready() {
        return ready;
    }

    void stop(String reason, String message) {
        rollout.stop(reason, message);
    }

    boolean hasEnded() {
        return task.isDone();
    }

    /** Whether it has recorded its intent, and begun on its objects. */
    boolean hasBegun() {
        return lastMove != null;
    }

    /** Whether it has applied nothing for a while. If not, the loop wakes when that may be so. */
    boolean standsStill() {
        Instant moved = lastMove;
        Instant due = (moved == null ? Instant.now() : moved).plus(STANDSTILL);
        if (due.isBefore(Instant.now())) {
            return true;
        }
        wakeup.signalAt(due);
        return false;
    }

    void awaitEnd(Duration limit) {
        task.awaitEnd(limit);
        task.cancel(true);
    }

    /** Says how it ended. Only for one that has. */
    Outcome.Result conclude() {
        if (task.state() != Future.State.SUCCESS) {
            failed(ready.plan().redactor().redact(Reporter.describe(task.exceptionNow())));
            return Outcome.Result.FAILED;
        }
        Outcome outcome = task.resultNow();
        switch (outcome.result()) {
            case COMPLETED, APPLIED -> {
                reporter.hasChanged("pass", "");
                reporter.milestone(false, "Completed", outcome.message());
            }
            case FAILED, TIMED_OUT -> failed(outcome.message());
            case INTERRUPTED -> reporter.log(false, outcome.reason(), outcome.message());
        }
        return outcome.result();
    }

    private void heard(Event event) {
        switch (event) {
            case Event.StatusWritten(var version) -> versionGuard.written(version);
            case Event.Notice(var message) -> reporter.log(false, "Notice", message);
            case Event.Applied _ -> lastMove = Instant.now();
            case Event.Progressed _ when !hasBegun() -> lastMove = Instant.now();
            default -> {}
        }
        reporter.emit(event);
    }

    private void failed(String why) {
        String message = "unable to apply " + version() + ", and trying again: " + why;
        if (reporter.hasChanged("pass", message)) {
            reporter.milestone(true, "UpdateFailed", message);
        }
    }

    private String version() {
        return ready.plan().desired().release().version();
    }
}
