package dev.lading.applier.operator;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.PendingStep;
import dev.lading.applier.updates.Wishes;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what runs: a rollout, or else the keeper of the completed release. The accepted release and the next one are
 * prepared side by side, so that a target which stalls or is refused never stops the care of the one before.
 */
final class Driver {
    private final Parts parts;
    private final WriterLease lease;
    private final VersionBook book;
    private final InventoryGuard inventory;
    private final Delay afterFailedPass = new Delay(Duration.ofSeconds(2), Duration.ofMinutes(2));
    private @Nullable Candidate next;
    private @Nullable Candidate held;
    private @Nullable Pass pass;
    private @Nullable Keeper keeper;
    /** Counts each beginning and end of a rollout. */
    private int passes;

    private String startingRecord = "";
    private boolean holdsGarbage;

    Driver(Parts parts, WriterLease lease, VersionBook book, InventoryGuard inventory) {
        this.parts = parts;
        this.lease = lease;
        this.book = book;
        this.inventory = inventory;
    }

    boolean isRolling() {
        return pass != null;
    }

    Optional<Keeper> keeper() {
        return Optional.ofNullable(keeper);
    }

    /** Knows the Secrets of the release that is being applied or kept. */
    Optional<Redactor> redactor() {
        return Optional.ofNullable(pass)
                .map(running -> running.ready().plan().redactor())
                .or(() -> keeper().map(running -> running.charge().redactor()));
    }

    Optional<Candidate> next() {
        return Optional.ofNullable(next);
    }

    /** The next release first, since its refusal is the news. */
    List<Candidate> candidates() {
        return Stream.concat(Stream.ofNullable(next), Stream.ofNullable(held)).toList();
    }

    /** Before the ClusterVersion is read, so that the read shows all that the rollout wrote. */
    void concludePass() {
        Pass ended = pass;
        if (ended == null || !ended.hasEnded()) {
            return;
        }
        pass = null;
        passes++;
        holdsGarbage = true;
        switch (ended.conclude()) {
            case COMPLETED, APPLIED -> {
                afterFailedPass.reset();
                inventory.forgetDamage();
                ended.origin().rest();
                keep(ended.ready());
            }
            case FAILED, TIMED_OUT -> {
                afterFailedPass.lengthen();
                ended.origin().tryLater();
            }
            case INTERRUPTED -> {}
        }
    }

    void drive(ClusterVersion version, Candidate.@Nullable Terms wanted, Candidate.@Nullable Terms accepted) {
        if (holdsGarbage
                && pass == null
                && candidates().stream().allMatch(one -> one.preparingSince().isEmpty())) {
            // A plan is many times the size of what stays, and only a full collection hands its memory back.
            holdsGarbage = false;
            System.gc();
        }
        keeper().ifPresent(running -> running.follow(version));
        if (pass != null && version.paused()) {
            pass.stop("Paused", "the release is paused; `lading resume` continues the update");
        } else if (pass != null && !Selection.of(pass.ready().plan()).equals(Selection.of(version))) {
            pass.stop("SpecChanged", "the overrides or capabilities changed, so the update is planned again");
        }
        next = renewed(next, wanted);
        if (next != null && (pass == null || !pass.origin().equals(next))) {
            advance(next, version);
        }
        held = renewed(held, needsHolding(version) ? accepted : null);
        if (held != null && afterFailedPass.isOver(parts.bell())) {
            advance(held, version);
        }
        if (!startingRecord.isEmpty()) {
            StartingPayload.storing(startingRecord, version).ifPresent(book::patch);
        }
    }

    void stop(Duration limit) {
        candidates().forEach(Candidate::close);
        keeper().ifPresent(Keeper::close);
        if (pass != null) {
            pass.stop("Interrupted", "the operator stopped; the next one to lead finishes the update");
            pass.awaitEnd(limit);
        }
    }

    /** Not while the next candidate is about to take over, or is reading the very same files. */
    private boolean needsHolding(ClusterVersion version) {
        boolean yields = next != null
                && (next.isCleared() || (!next.isJudged() && next.goal().image().isEmpty()));
        return pass == null && !yields && (keeper == null || !keeper.holds(version));
    }

    private static @Nullable Candidate renewed(@Nullable Candidate old, Candidate.@Nullable Terms terms) {
        if (old != null && old.terms().equals(terms)) {
            return old;
        }
        if (old != null) {
            old.close();
        }
        return terms == null ? null : new Candidate(terms);
    }

    private void advance(Candidate candidate, ClusterVersion version) {
        // While the rollout that it displaces winds down, a new plan would be stale before it was made.
        if (candidate.isCleared() && pass != null) {
            return;
        }
        candidate.advance(parts, version, inventory.inventory(), passes).ifPresent(result -> {
            holdsGarbage = true;
            switch (result) {
                case Prepared.Ready ready -> proceed(candidate, ready, version);
                case Prepared.Refusal refusal -> refuse(candidate, refusal);
                case Prepared.Resolved(var tag, var pinned) -> book.patch(Wishes.resolving(tag, pinned));
                case Prepared.Spent(var spent) -> {
                    candidate.rest();
                    parts.voice()
                            .log(
                                    false,
                                    "MovedOn",
                                    "the release has moved on from " + spent + ", and stays where it is");
                }
            }
        });
    }

    private void refuse(Candidate candidate, Prepared.Refusal refusal) {
        if (!candidate.refusal().equals(Optional.of(refusal))) {
            Release release = refusal.release();
            String name = Stream.of(
                            release.version(), release.image(), parts.settings().payload())
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .orElse("");
            parts.voice().tell(new OperatorEvent.Refused(release.version(), refusal.reason()));
            parts.voice().milestone(true, "ReleaseRefused", name + " is not accepted: " + refusal.message());
        }
        candidate.refuse(refusal);
    }

    private void proceed(Candidate candidate, Prepared.Ready ready, ClusterVersion version) {
        Plan plan = ready.plan();
        if (candidate.goal().needsApproval()
                && !plan.desired().release().image().equals(candidate.terms().approved())) {
            candidate.awaitApproval(PendingStep.of(plan));
            return;
        }
        candidate.clear();
        if (pass != null) {
            supersede(pass, candidate, plan);
        } else if (candidate.isFresh(passes) && Selection.of(plan).equals(Selection.of(version))) {
            if (Preparation.isAtRest(plan)) {
                candidate.rest();
                if (keeper == null
                        || !keeper.holds(version)
                        || candidate.terms().purpose() == Preparation.Purpose.RELOAD) {
                    keep(ready);
                }
                startingRecord = ready.record();
            } else if (version.paused()) {
                candidate.rest();
            } else {
                roll(candidate, ready);
            }
        }
    }

    /** The candidate is planned again once the rollout has stopped, since that goes on writing until then. */
    private void supersede(Pass running, Candidate candidate, Plan plan) {
        Desired underWay = running.ready().plan().desired();
        boolean same = underWay.release().equals(plan.desired().release())
                && underWay.versionHash().equals(plan.desired().versionHash());
        if (same && !(plan.attempt().isNew() && candidate.isFresh(passes))) {
            candidate.rest();
        } else {
            running.stop(
                    "Superseded",
                    "the update gives way to " + plan.desired().release().version());
        }
    }

    private void roll(Candidate candidate, Prepared.Ready ready) {
        Keeper earlier = keeper;
        keeper().ifPresent(Keeper::close);
        keeper = null;
        passes++;
        startingRecord = ready.record();
        book.expectChanges();
        if (ready.plan().attempt().isNew()) {
            afterFailedPass.reset();
        }
        pass = new Pass(parts, lease, book, candidate, ready, earlier);
    }

    private void keep(Prepared.Ready ready) {
        Inventory current = inventory.inventory();
        keeper().ifPresent(Keeper::close);
        keeper = new Keeper(parts, Charge.of(ready, current, lease));
    }
}
