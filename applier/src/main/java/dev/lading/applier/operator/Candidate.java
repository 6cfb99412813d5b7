package dev.lading.applier.operator;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.operator.records.SpecSelection;
import dev.lading.applier.operator.runtime.BackgroundTask;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent.Refused;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.RetryDelay;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.updates.Goal;
import dev.lading.applier.updates.PendingStep;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A goal on its way to being carried out, with what has come of it so far. Only the loop's thread uses it. */
final class Candidate implements AutoCloseable {
    /** All that its preparation depends on. When any of it changes, the verdict is void and a new candidate begins. */
    record Inputs(
            GoalPreparation.Purpose purpose,
            Goal goal,
            SpecSelection selection,
            long stamp,
            boolean paused,
            String approved) {}

    private final Inputs inputs;
    private final RetryDelay retry = new RetryDelay(Duration.ofSeconds(2), Duration.ofMinutes(2));
    private @Nullable BackgroundTask<Prepared> task;
    private int epochAtStart;
    private boolean settled;
    private boolean judged;
    private boolean cleared;
    private Prepared.@Nullable Refusal refusal;
    private @Nullable PendingStep pending;

    Candidate(Inputs inputs) {
        this.inputs = inputs;
    }

    Inputs inputs() {
        return inputs;
    }

    Goal goal() {
        return inputs.goal();
    }

    /** Starts a preparation if one is due, and returns its result once. */
    Optional<Prepared> advance(OperatorContext context, ClusterVersion version, Inventory inventory, int rolloutEpoch) {
        if (task == null) {
            if (!settled && retry.isOver(context.wakeup())) {
                epochAtStart = rolloutEpoch;
                task = BackgroundTask.start(
                        context.wakeup(),
                        new GoalPreparation(context, inputs.purpose(), goal(), version, inventory)::call);
            }
            return Optional.empty();
        }
        BackgroundTask<Prepared> ended = task;
        if (!ended.isDone()) {
            return Optional.empty();
        }
        task = null;
        context.wakeup().signal();
        if (ended.state() == Future.State.SUCCESS) {
            return Optional.of(ended.resultNow());
        }
        if (ended.exceptionNow() instanceof ApiException e && (e.fault().passing() || e.is(Fault.NO_SERVER))) {
            retry.lengthen();
            throw e;
        }
        return Optional.of(new Prepared.Refusal(
                GoalPreparation.asked(goal()), Refused.PRECONDITIONS, Reporter.describe(ended.exceptionNow())));
    }

    /** Whether no rollout has begun or ended since its last preparation began. */
    boolean isFresh(int rolloutEpoch) {
        return epochAtStart == rolloutEpoch;
    }

    void refuse(Prepared.Refusal why) {
        judge(why, false);
        retry.lengthen();
    }

    /** It has passed every check, and only waits for its turn. */
    void clear() {
        judge(null, true);
    }

    /** There is nothing more to do about it under these inputs. */
    void settle() {
        judge(null, false);
        settled = true;
    }

    void awaitApproval(PendingStep step) {
        settle();
        pending = step;
    }

    void tryLater() {
        cleared = false;
        retry.lengthen();
    }

    boolean isJudged() {
        return judged;
    }

    boolean isCleared() {
        return cleared;
    }

    Optional<Instant> preparingSince() {
        return Optional.ofNullable(task).map(BackgroundTask::started);
    }

    Optional<Prepared.Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    Optional<PendingStep> pending() {
        return Optional.ofNullable(pending);
    }

    @Override
    public void close() {
        if (task != null) {
            task.cancel(true);
        }
    }

    private void judge(Prepared.@Nullable Refusal why, boolean passed) {
        judged = true;
        refusal = why;
        cleared = passed;
    }
}
