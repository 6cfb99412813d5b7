package dev.lading.applier.operator;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.Goal;
import dev.lading.applier.updates.PendingStep;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A goal on its way to being carried out, with what has come of it so far. Only the loop's thread uses it. */
final class Candidate implements AutoCloseable {
    /** All that its preparation depends on. When any of it changes, the verdict is void and a new candidate begins. */
    record Terms(
            Preparation.Purpose purpose, Goal goal, Selection selection, long stamp, boolean paused, String approved) {}

    private final Terms terms;
    private final Delay retry = new Delay(Duration.ofSeconds(2), Duration.ofMinutes(2));
    private @Nullable Job<Prepared> job;
    private int passesBefore;
    private boolean resting;
    private boolean judged;
    private boolean cleared;
    private Prepared.@Nullable Refusal refusal;
    private @Nullable PendingStep pending;

    Candidate(Terms terms) {
        this.terms = terms;
    }

    Terms terms() {
        return terms;
    }

    Goal goal() {
        return terms.goal();
    }

    /** Starts a preparation if one is due, and returns its result once. */
    Optional<Prepared> advance(Parts parts, ClusterVersion version, Inventory inventory, int passes) {
        if (job == null) {
            if (!resting && retry.isOver(parts.bell())) {
                passesBefore = passes;
                job = Job.start(
                        parts.bell(), new Preparation(parts, terms.purpose(), goal(), version, inventory)::call);
            }
            return Optional.empty();
        }
        Job<Prepared> ended = job;
        if (!ended.isDone()) {
            return Optional.empty();
        }
        job = null;
        parts.bell().ring();
        if (ended.state() == Future.State.SUCCESS) {
            return Optional.of(ended.resultNow());
        }
        if (ended.exceptionNow() instanceof ApiException e && (e.fault().passing() || e.is(Fault.NO_SERVER))) {
            retry.lengthen();
            throw e;
        }
        return Optional.of(new Prepared.Refusal(
                new Release(goal().version(), goal().image(), "", List.of()),
                Prepared.Refusal.PRECONDITIONS,
                Voice.describe(ended.exceptionNow())));
    }

    /** Whether no rollout has begun or ended since its last preparation began. */
    boolean isFresh(int passes) {
        return passesBefore == passes;
    }

    void refuse(Prepared.Refusal why) {
        judge(why, false);
        retry.lengthen();
    }

    /** It has passed every check, and only waits for its turn. */
    void clear() {
        judge(null, true);
    }

    /** There is nothing more to do about it under these terms. */
    void rest() {
        judge(null, false);
        resting = true;
    }

    void awaitApproval(PendingStep step) {
        rest();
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
        return Optional.ofNullable(job).map(Job::started);
    }

    Optional<Prepared.Refusal> refusal() {
        return Optional.ofNullable(refusal);
    }

    Optional<PendingStep> pending() {
        return Optional.ofNullable(pending);
    }

    @Override
    public void close() {
        if (job != null) {
            job.cancel(true);
        }
    }

    private void judge(Prepared.@Nullable Refusal why, boolean passed) {
        judged = true;
        refusal = why;
        cleared = passed;
    }
}
