package dev.lading.applier.rollout;

import dev.lading.applier.cause.Diagnosis;
import dev.lading.applier.cause.Lookup;
import dev.lading.applier.desired.Target;
import dev.lading.applier.health.Expectation;
import dev.lading.applier.health.Health;
import dev.lading.applier.health.Verdict;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.JobRuns;
import dev.lading.applier.state.Entry;
import dev.lading.applier.status.Phase;
import dev.lading.applier.write.Blocked;
import dev.lading.applier.write.ObjectFailure;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Step;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The steps that wait for health. */
final class Awaiting {
    /** A level that a failed workload holds. The workload's own task reports why. */
    static final class LevelHeld extends RuntimeException {
        private static final long serialVersionUID = 1;

        LevelHeld(ObjectId workload) {
            super(workload + " has failed", null, false, false);
        }
    }

    private final Context run;
    private final Applying applying;
    private final Establishing establishing;

    Awaiting(Context run, Applying applying) {
        this.run = run;
        this.applying = applying;
        this.establishing = new Establishing(run);
    }

    Step await(Task.Await task, Change planned) {
        if (planned.id().is(Kinds.CRD)) {
            return establishing.await(task, planned).orElseGet(() -> settled(planned, true));
        }
        Resource resource = run.cluster()
                .discovery()
                .expect(planned.target().manifest().apiVersion(), planned.id().kind())
                .served()
                .orElseThrow(
                        () -> new Blocked("UpdatePayloadResourceTypeMissing", "the server no longer serves its kind"));
        Change change = run.placed(planned, resource);
        if (run.observer()
                .cached(change.id())
                .filter(known -> verdict(planned, known) instanceof Verdict.NoRule)
                .isPresent()) {
            return settled(change, false);
        }
        CompletableFuture<Boolean> nextChange = run.observer().nextChange(change.id());
        Observer.Sighting seen = run.observer().latest(change.id(), resource);
        JsonNode live = seen.object();
        boolean job = change.id().is(Kinds.JOB);
        if (job && JobRuns.succeeded(live)) {
            applying.settleJob(change, resource, live, Entry.JobRun.SUCCEEDED);
            return settled(change, true);
        }
        if (seen.gone()) {
            throw job
                    ? new ObjectFailure("JobVanished", "it was deleted before it finished, so its outcome is unknown")
                    : ObjectFailure.deleted();
        }
        Function<Lookup, String> diagnosis =
                lookup -> Diagnosis.ofWorkload(change.target().kind(), live, lookup);
        return switch (bindsLate(change, live) ? new Verdict.Ready() : verdict(planned, live)) {
            case Verdict.Ready _ -> settled(change, true);
            case Verdict.NoRule _ -> settled(change, false);
            case Verdict.Waiting(var reason, var message) -> {
                run.waits().waiting(task, reason, message, diagnosis);
                yield Step.park(nextChange, run.observer().watch(resource));
            }
            case Verdict.Failed(var reason, var message) -> {
                if (job) {
                    applying.settleJob(change, resource, live, Entry.JobRun.FAILED);
                }
                run.waits().waiting(task, reason, message, diagnosis);
                throw new ObjectFailure(
                        reason, message + (job ? ". Change the Job, or delete it, to run it again" : ""));
            }
        };
    }

    /** Where a workload that is merely slow does not hold its level, one that has failed still does. */
    Step endOfLevel(int level) {
        for (Change change : run.plan().changes()) {
            boolean checked = change.target().level() <= level
                    && Kinds.WORKLOADS.contains(change.target().kind())
                    && change.target().mayHaveHealth()
                    && isChecked(change);
            if (checked
                    && run.observer()
                            .cached(change.id())
                            .filter(live -> verdict(change, live) instanceof Verdict.Failed)
                            .isPresent()) {
                throw new LevelHeld(change.id());
            }
        }
        return Step.done();
    }

    static boolean isChecked(Change change) {
        return change.action() != Action.KEEP
                && change.action() != Action.UNMANAGED
                && change.action() != Action.DELETE;
    }

    private Verdict verdict(Change change, JsonNode live) {
        Target target = change.target();
        return Health.of(
                target.kind(),
                live,
                new Expectation(
                        applying.generation(change, live),
                        target.directives().readyWhen(),
                        target.operatorVersions(),
                        run.plan().phase() == Phase.INSTALLING));
    }

    /** Such a claim is bound only when a Pod uses it, which may be levels away. */
    private boolean bindsLate(Change change, JsonNode live) {
        if (!change.id().is(Kinds.PERSISTENT_VOLUME_CLAIM)
                || change.target().directives().readyWhen() != null
                || !Health.isPendingClaim(live)) {
            return false;
        }
        return new ClusterLookup(run.cluster())
                .get(ObjectId.of(Kinds.STORAGE_CLASS, "", Json.text(live, "/spec/storageClassName")))
                .filter(storageClass ->
                        Json.text(storageClass, "/volumeBindingMode").equals("WaitForFirstConsumer"))
                .isPresent();
    }

    private Step settled(Change change, boolean checked) {
        run.events().accept(new Event.Settled(change.id(), change.target().level(), checked));
        return Step.done();
    }
}
