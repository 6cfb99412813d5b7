package dev.lading.applier.operator;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.records.InventoryGuard;
import dev.lading.applier.operator.records.SpecSelection;
import dev.lading.applier.operator.repair.DriftRepair;
import dev.lading.applier.operator.repair.HeldRelease;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.operator.runtime.RetryDelay;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.PendingStep;
import dev.lading.applier.updates.UpgradeAnnotations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what runs: a rollout, the drift repair of the completed release, or, while an update is stuck, both. The
 * accepted release and the next one are prepared side by side, so that a target which stalls or is refused never stops
 * the care of the one before.
 */
final class ReleaseController {
    private final OperatorContext context;
    private final WriterLease lease;
    private final ClusterVersionGuard versionGuard;
    private final InventoryGuard inventory;
    private final RetryDelay afterFailedRollout = new RetryDelay(Duration.ofSeconds(2), Duration.ofMinutes(2));
    private @Nullable Candidate next;
    private @Nullable Candidate held;
    private @Nullable BackgroundRollout rollout;
    private @Nullable DriftRepair driftRepair;
    /** Counts each beginning and end of a rollout. */
    private int rolloutEpoch;

    private String startingRecord = "";

    ReleaseController(
            OperatorContext context, WriterLease lease, ClusterVersionGuard versionGuard, InventoryGuard inventory) {
        this.context = context;
        this.lease = lease;
        this.versionGuard = versionGuard;
        this.inventory = inventory;
    }

    boolean isRolling() {
        return rollout != null;
    }

    /** Whether a plan is being made or carried out. */
    boolean isBusy() {
        return isRolling()
                || candidates().stream().anyMatch(one -> one.preparingSince().isPresent());
    }

    Optional<DriftRepair> driftRepair() {
        return Optional.ofNullable(driftRepair);
    }

    /** Knows the Secrets of the release that is being applied or kept. */
    Optional<Redactor> redactor() {
        return Optional.ofNullable(rollout)
                .map(running -> running.ready().plan().redactor())
                .or(() -> driftRepair().map(running -> running.held().redactor()));
    }

    Optional<Candidate> next() {
        return Optional.ofNullable(next);
    }

    /** The next release first, since its refusal is the news. */
    List<Candidate> candidates() {
        return Stream.concat(Stream.ofNullable(next), Stream.ofNullable(held)).toList();
    }

    /** Before the ClusterVersion is read, so that the read shows all that the rollout wrote. */
    void concludeRollout() {
        BackgroundRollout ended = rollout;
        if (ended == null || !ended.hasEnded()) {
            return;
        }
        rollout = null;
        rolloutEpoch++;
        switch (ended.conclude()) {
            case COMPLETED, APPLIED -> {
                afterFailedRollout.reset();
                inventory.forgetDamage();
                ended.origin().settle();
                keep(ended.ready());
            }
            case FAILED, TIMED_OUT -> tryLater(ended);
            case INTERRUPTED -> {}
        }
    }

    void reconcile(ClusterVersion version, Candidate.@Nullable Inputs wanted, Candidate.@Nullable Inputs accepted) {
        driftRepair().ifPresent(running -> running.follow(version));
        if (rollout != null) {
            supervise(rollout, version);
        }
        next = renewed(next, wanted);
        if (next != null && (rollout == null || !rollout.origin().equals(next))) {
            advance(next, version);
        }
        held = renewed(held, needsHolding(version) ? accepted : null);
        if (held != null && afterFailedRollout.isOver(context.wakeup())) {
            advance(held, version);
        }
        if (!startingRecord.isEmpty()) {
            StartingPayload.storing(startingRecord, version).ifPresent(versionGuard::patch);
        }
    }

    void stop(Duration limit) {
        candidates().forEach(Candidate::close);
        driftRepair().ifPresent(DriftRepair::close);
        if (rollout != null) {
            rollout.stop("Interrupted", "the operator stopped; the next one to lead finishes the update");
            rollout.awaitEnd(limit);
        }
    }

    private void supervise(BackgroundRollout running, ClusterVersion version) {
        if (version.paused()) {
            running.stop("Paused", "the release is paused; `lading resume` continues the update");
        } else if (!SpecSelection.of(running.ready().plan()).equals(SpecSelection.of(version))) {
            running.stop("SpecChanged", "the overrides or capabilities changed, so the update is planned again");
        } else if (running.standsStill()) {
            repairMeanwhile(running);
        }
    }

    private void tryLater(BackgroundRollout ended) {
        afterFailedRollout.lengthen();
        ended.origin().tryLater();
        repairMeanwhile(ended);
    }

    /** Until the next pass begins, or the update completes. */
    private void repairMeanwhile(BackgroundRollout stuck) {
        if (driftRepair == null && stuck.hasBegun()) {
            Prepared.Ready ready = stuck.ready();
            driftRepair = new DriftRepair(context, HeldRelease.unfinished(ready.cluster(), ready.plan(), lease));
        }
    }

    /** Not while the next candidate is about to take over, or is reading the very same files. */
    private boolean needsHolding(ClusterVersion version) {
        boolean yields = next != null
                && (next.isCleared() || (!next.isJudged() && next.goal().image().isEmpty()));
        return rollout == null && !yields && (driftRepair == null || !driftRepair.holds(version));
    }

    private static @Nullable Candidate renewed(@Nullable Candidate old, Candidate.@Nullable Inputs inputs) {
        if (old != null && old.inputs().equals(inputs)) {
            return old;
        }
        if (old != null) {
            old.close();
        }
        return inputs == null ? null : new Candidate(inputs);
    }

    private void advance(Candidate candidate, ClusterVersion version) {
        // While the rollout that it displaces winds down, a new plan would be stale before it was made.
        if (candidate.isCleared() && rollout != null) {
            return;
        }
        candidate.advance(context, version, inventory.inventory(), rolloutEpoch).ifPresent(result -> {
            switch (result) {
                case Prepared.Ready ready -> proceed(candidate, ready, version);
                case Prepared.Refusal refusal -> refuse(candidate, refusal);
                case Prepared.Resolved(var tag, var pinned) ->
                    versionGuard.patch(UpgradeAnnotations.resolving(tag, pinned));
                case Prepared.Outdated(var outdated) -> {
                    candidate.settle();
                    context.reporter()
                            .log(
                                    false,
                                    "MovedOn",
                                    "the release has moved on from " + outdated + ", and stays where it is");
                }
            }
        });
    }

    private void refuse(Candidate candidate, Prepared.Refusal refusal) {
        if (!candidate.refusal().equals(Optional.of(refusal))) {
            Release release = refusal.release();
            String name = Stream.of(
                            release.version(),
                            release.image(),
                            context.settings().payload())
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .orElse("");
            context.reporter().emit(new OperatorEvent.Refused(release.version(), refusal.reason()));
            context.reporter().milestone(true, "ReleaseRefused", name + " is not accepted: " + refusal.message());
        }
        candidate.refuse(refusal);
    }

    private void proceed(Candidate candidate, Prepared.Ready ready, ClusterVersion version) {
        Plan plan = ready.plan();
        if (candidate.goal().needsApproval()
                && !plan.desired().release().image().equals(candidate.inputs().approved())) {
            candidate.awaitApproval(PendingStep.of(plan));
            return;
        }
        candidate.clear();
        if (rollout != null) {
            supersede(rollout, candidate, plan);
        } else if (candidate.isFresh(rolloutEpoch) && SpecSelection.of(plan).equals(SpecSelection.of(version))) {
            if (GoalPreparation.isAtRest(plan)) {
                candidate.settle();
                if (driftRepair == null
                        || !driftRepair.holds(version)
                        || candidate.inputs().purpose() == GoalPreparation.Purpose.RELOAD) {
                    keep(ready);
                }
                startingRecord = ready.record();
            } else if (version.paused()) {
                candidate.settle();
            } else {
                roll(candidate, ready);
            }
        }
    }

    /** The candidate is planned again once the rollout has stopped, since that goes on writing until then. */
    private void supersede(BackgroundRollout running, Candidate candidate, Plan plan) {
        Desired underWay = running.ready().plan().desired();
        boolean same = underWay.release().equals(plan.desired().release())
                && underWay.versionHash().equals(plan.desired().versionHash());
        if (same && !(plan.attempt().isNew() && candidate.isFresh(rolloutEpoch))) {
            candidate.settle();
        } else {
            running.stop(
                    "Superseded",
                    "the update gives way to " + plan.desired().release().version());
        }
    }

    private void roll(Candidate candidate, Prepared.Ready ready) {
        DriftRepair earlier = driftRepair;
        driftRepair().ifPresent(DriftRepair::close);
        driftRepair = null;
        rolloutEpoch++;
        startingRecord = ready.record();
        versionGuard.expectChanges();
        if (ready.plan().attempt().isNew()) {
            afterFailedRollout.reset();
        }
        rollout = new BackgroundRollout(context, lease, versionGuard, candidate, ready, earlier);
    }

    private void keep(Prepared.Ready ready) {
        Inventory current = inventory.inventory();
        driftRepair().ifPresent(DriftRepair::close);
        driftRepair = new DriftRepair(context, HeldRelease.completed(ready.cluster(), ready.plan(), current, lease));
    }
}
