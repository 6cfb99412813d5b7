package dev.lading.applier.plan;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.health.StatusCondition;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Inventory;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A Job runs once for each content, whether or not the Job object is still there. */
public final class JobRuns {
    private JobRuns() {}

    static Change decide(Target job, Entry entry, Live live, String release) {
        Optional<JsonNode> thisRun = live.found()
                .filter(found -> Json.annotation(found, Marks.JOB_CONTENT).equals(job.jobContent()));
        if (thisRun.filter(found -> !Meta.terminating(found)).isPresent()) {
            if (!Decisions.isOurs(entry, thisRun.get(), release)) {
                return Change.of(job, Action.ADOPT, live);
            }
            boolean same = entry.hash().equals(job.hash())
                    && !entry.is(Entry.Flag.PENDING)
                    && !Marks.owner(thisRun.get()).isEmpty();
            return Change.of(job, same ? Action.UNCHANGED : Action.UPDATE, live);
        }
        if (entry.runs().get(job.jobContent()) == Entry.JobRun.SUCCEEDED
                || thisRun.filter(JobRuns::succeeded).isPresent()) {
            return Change.of(job, Action.KEEP, live).noting("it has run already");
        }
        return live.found()
                .filter(found -> !Meta.terminating(found))
                .map(found -> Change.of(
                        job,
                        Json.annotation(found, Marks.JOB_CONTENT).isEmpty() ? Action.ADOPT : Action.RECREATE,
                        live))
                .orElse(Change.of(job, Action.CREATE, live));
    }

    /** A Job that has run already replaces nothing, which would leave an abandoned update's Job to run at any time. */
    static Change endingOtherRun(Change change, Inventory inventory, String release) {
        if (!change.id().is(Kinds.JOB)
                || change.action() != Action.KEEP
                || change.target().directives().createOnly()) {
            return change;
        }
        Entry entry = inventory.find(change.id()).orElse(Entry.blank(change.id()));
        return change.live()
                .found()
                .filter(live -> Decisions.isOurs(entry, live, release) && !Meta.terminating(live))
                .filter(live ->
                        !succeeded(live) && !StatusCondition.of(live, "Failed").isTrue())
                .map(_ -> change.as(Action.DELETE).noting("the unfinished Job of that name is another version's"))
                .orElse(change);
    }

    /** Why a Job that is about to be started may have run before; empty when it surely has not. */
    public static Optional<String> doubt(Change change, Inventory inventory, boolean inventoryLost) {
        if (!change.id().is(Kinds.JOB) || (change.action() != Action.CREATE && change.action() != Action.RECREATE)) {
            return Optional.empty();
        }
        Optional<Entry> entry = inventory.find(change.id());
        if (entry.isEmpty()) {
            return inventoryLost && change.action() == Action.CREATE
                    ? Optional.of(
                            "the inventory was lost and the Job is not in the cluster, so it may have run already")
                    : Optional.empty();
        }
        return entry.get().runs().get(change.target().jobContent()) == Entry.JobRun.STARTED
                ? Optional.of("it was started, and was removed before its outcome was seen")
                : Optional.empty();
    }

    public static boolean succeeded(JsonNode job) {
        return StatusCondition.of(job, "Complete").isTrue();
    }
}
