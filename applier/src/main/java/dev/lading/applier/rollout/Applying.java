package dev.lading.applier.rollout;

import dev.lading.applier.cause.Diagnosis;
import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Options;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.JobRuns;
import dev.lading.applier.plan.Live;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.state.Entry;
import dev.lading.applier.write.Blocked;
import dev.lading.applier.write.Deleting;
import dev.lading.applier.write.ObjectWriter;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The steps that write. */
final class Applying implements AutoCloseable {
    /** For this long after a CRD changes, a server may still judge its instances by the old schema. */
    private static final Duration SCHEMA_LAG = Duration.ofSeconds(5);

    /** An object that preflight could not check may be refused for this long, while what it relies on takes effect. */
    private static final Duration ADMISSION_LAG = Duration.ofSeconds(5);

    private record Revision(String uid, long generation) {
        static Revision of(JsonNode object) {
            return new Revision(Meta.uid(object), Meta.generation(object));
        }
    }

    private final Context run;
    private final Map<ObjectId, Instant> firstRefused = new ConcurrentHashMap<>();
    private final KindArrivals arrivals;
    private final Map<GroupKind, Instant> schemaChanged = new ConcurrentHashMap<>();
    private final Map<ObjectId, Revision> written = new ConcurrentHashMap<>();

    /** A step that is tried again must not send its Job again: that may have finished and vanished. */
    private final Map<ObjectId, JsonNode> startedJobs = new ConcurrentHashMap<>();

    /** Each is told once, with the first object that drew it. */
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    Applying(Context run) {
        this.run = run;
        this.arrivals = new KindArrivals(run.api());
    }

    Step apply(Task.Apply task, Change planned) {
        if (planned.action() == Action.DELETE) {
            return delete(planned);
        }
        String apiVersion = planned.target().manifest().apiVersion();
        String kind = planned.id().kind();
        Optional<Resource> resource =
                run.cluster().discovery().expect(apiVersion, kind).served();
        if (resource.isEmpty()) {
            run.waits()
                    .waiting(
                            task,
                            "UpdatePayloadResourceTypeMissing",
                            "the server does not serve " + apiVersion + " " + kind + " yet",
                            lookup -> Diagnosis.ofUnservedKind(apiVersion, kind, lookup));
            return arrivals.park();
        }
        Change change = run.placed(planned, resource.get());
        long start = System.nanoTime();
        JsonNode live =
                Optional.ofNullable(startedJobs.get(change.id())).orElseGet(() -> write(change, resource.get()));
        if (change.id().is(Kinds.JOB)) {
            startedJobs.put(change.id(), live);
        }
        record(planned, change, resource.get(), live, start);
        run.events()
                .accept(new Event.Applied(
                        change.id(),
                        change.target().level(),
                        change.action(),
                        Duration.ofNanos(System.nanoTime() - start),
                        change.overrides()));
        return Step.done();
    }

    Step prune(Removal removal) {
        String release = run.plan().options().name();
        boolean spared = run.cluster()
                .resource(removal.id().groupKind())
                .flatMap(resource ->
                        Deleting.untilGone(run.api(), resource, removal.id(), live -> removal.holdsFor(live, release)))
                .filter(live -> Meta.uid(live).equals(removal.uid()))
                .isPresent();
        if (spared) {
            run.notice(removal.id(), "it is not pruned, because it was kept or taken over after this run was planned");
        } else {
            run.inventory().remove(removal.id());
            run.events().accept(new Event.Pruned(removal.id()));
        }
        return Step.done();
    }

    /** The generation that readiness is measured at: the one that this run wrote, or else found. A namesake counts anew. */
    long generation(Change change, JsonNode live) {
        return Optional.ofNullable(written.get(change.id()))
                .or(() -> change.live().found().map(Revision::of))
                .filter(ours -> ours.uid().equals(Meta.uid(live)))
                .map(Revision::generation)
                .orElse(Meta.generation(live));
    }

    /** Records a Job's outcome for good, and only then lets a successful one expire. */
    void settleJob(Change job, Resource resource, JsonNode live, Entry.JobRun outcome) {
        run.inventory().update(job.id(), entry -> entry.ran(job.target().jobContent(), outcome));
        run.inventory().flush(run.api());
        if (outcome == Entry.JobRun.SUCCEEDED) {
            writer(job, resource, true).releaseJob(live);
        }
    }

    @Override
    public void close() {
        arrivals.close();
    }

    private JsonNode write(Change change, Resource resource) {
        Instant changed = schemaChanged.get(change.target().kind());
        boolean schemaSettled = changed == null || changed.plus(SCHEMA_LAG).isBefore(Instant.now());
        try {
            return writer(change, resource, schemaSettled).write();
        } catch (ApiException e) {
            if (e.lacksNamespace()) {
                throw new Blocked(
                        "NamespaceMissing",
                        "the namespace " + change.id().namespace()
                                + (e.is(Fault.NOT_FOUND)
                                        ? " does not exist, and the payload does not create it"
                                        : " is being deleted"));
            }
            if (e.is(Fault.INVALID) && !schemaSettled) {
                throw new Blocked("SchemaPropagating", "its CRD has just changed, and the server says: " + e.message());
            }
            if ((e.is(Fault.INVALID) || e.is(Fault.WEBHOOK_DENIED)) && mayYetBeAdmitted(change)) {
                throw new Blocked("ChangePropagating", e.message());
            }
            if (e.is(Fault.NOT_FOUND)) {
                run.cluster().discovery().refresh(resource.apiVersion(), resource.kind());
            }
            throw e;
        }
    }

    private boolean mayYetBeAdmitted(Change change) {
        return !change.unchecked().isEmpty()
                && firstRefused
                        .computeIfAbsent(change.id(), _ -> Instant.now())
                        .plus(ADMISSION_LAG)
                        .isAfter(Instant.now());
    }

    private ObjectWriter writer(Change change, Resource resource, boolean schemaSettled) {
        Options options = run.plan().options();
        return new ObjectWriter(
                run.cluster().using(run.api().warning(text -> warn(change.id(), text))),
                options,
                change,
                resource,
                run.plan().desired().policy().dropsUnknownFieldsOf(change.target()) && schemaSettled,
                message -> run.notice(change.id(), message));
    }

    private void warn(ObjectId id, String text) {
        if (warnings.add(text)) {
            run.notice(id, "the server warns: " + text);
        }
    }

    private void record(Change planned, Change change, Resource resource, JsonNode live, long sentAt) {
        Target target = change.target();
        written.put(planned.id(), Revision.of(live));
        if (!planned.id().equals(change.id())) {
            run.inventory().remove(planned.id());
        }
        run.inventory()
                .update(change.id(), entry -> Ledger.listed(entry, target).written(target.hash(), live));
        if (target.id().is(Kinds.CRD)) {
            if (change.action() != Action.CREATE) {
                schemaChanged.put(new Crd(target.tree()).kind(), Instant.now());
            }
        } else if (!Meta.metadataOnly(live)) {
            run.observer().saw(change.id(), live, sentAt);
        }
        if (target.id().is(Kinds.JOB)) {
            boolean nothingToAwait = !target.directives().waits() || JobRuns.succeeded(live);
            settleJob(change, resource, live, nothingToAwait ? Entry.JobRun.SUCCEEDED : Entry.JobRun.STARTED);
        }
    }

    /** As the annotation promises, a deletion that it asks for is not awaited. */
    private Step delete(Change change) {
        long start = System.nanoTime();
        if (change.live() instanceof Live.Unknown) {
            run.cluster()
                    .discovery()
                    .expect(change.target().manifest().apiVersion(), change.id().kind());
        }
        Optional<JsonNode> doomed = change.live()
                .found()
                .or(() -> run.cluster()
                        .get(change.id())
                        .filter(live -> Set.of("", run.plan().options().name()).contains(Marks.owner(live))));
        doomed.ifPresent(live -> run.cluster().resource(change.target().kind()).ifPresent(resource -> {
            if (change.target().directives().delete()) {
                Deleting.request(run.api(), resource, change.id(), Meta.uid(live));
            } else {
                Deleting.untilGone(run.api(), resource, change.id(), Meta.uid(live));
            }
        }));
        run.events()
                .accept(new Event.Applied(
                        change.id(),
                        change.target().level(),
                        Action.DELETE,
                        Duration.ofNanos(System.nanoTime() - start),
                        Map.of()));
        return Step.done();
    }
}
