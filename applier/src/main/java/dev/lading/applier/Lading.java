package dev.lading.applier;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.connect.Connection;
import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.options.Options;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Planner;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.preflight.Casualties;
import dev.lading.applier.preflight.Preflight;
import dev.lading.applier.rollout.Cleanup;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.rollout.Rollout;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.state.Home;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.ObjectId;
import dev.lading.registry.Loaded;
import dev.lading.taskgraph.TaskGraph;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.node.MissingNode;

/**
 * One cluster, and what can be done to a release in it. Payloads are passed as suppliers, so that a caller can read
 * one while this connects.
 *
 * <p>Methods throw {@link PayloadException} for a payload that cannot work, {@link PreflightException} or
 * {@link RefusedException} when a check refuses, and {@link ApiException} or {@link ConnectionException} when the
 * cluster cannot be used. After the first three, nothing was written.
 */
public final class Lading implements AutoCloseable {
    /** How long a request outside a rollout is retried, unless the timeout is shorter. A control plane restarts in less. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Connection connection;
    private final Consumer<Event> events;
    private final CompletableFuture<Boolean> stopRequested = new CompletableFuture<>();
    private final Api api;

    /** What was read, and the state of the Lease from before that. */
    private record Reading(Cluster cluster, Installed installed, LeaseState lease) {}

    private Lading(Connection connection, Consumer<Event> listener) {
        this.connection = connection;
        Object oneAtATime = new Object();
        this.events = event -> {
            synchronized (oneAtATime) {
                listener.accept(event);
            }
        };
        this.api = new Api(connection, PATIENCE, call -> events.accept(new Event.Called(call)));
    }

    /** Reads the kubeconfig. No request is made yet. */
    public static Lading connect(ClusterAddress address, Consumer<Event> listener) {
        return new Lading(Connection.open(address), listener);
    }

    /** What {@link #apply} would do and what speaks against it, with field diffs. It writes nothing. */
    public Plan plan(Supplier<Loaded> payload, Options options) {
        Reading now = read(options, false);
        Plan plan = Preflight.review(
                now.cluster(),
                Planner.draft(now.cluster(), now.installed(), payload.get(), options),
                Preflight.Depth.PREVIEW);
        var _ = plan.graph();
        return plan;
    }

    /** Installs, upgrades, resumes or repairs, whichever the cluster needs. */
    public Outcome apply(Supplier<Loaded> payload, Options options) {
        Supplier<Loaded> once = Concurrently.start(payload);
        Reading now;
        try {
            now = read(options, true);
        } catch (ApiException | RefusedException e) {
            // A mistake in the payload is the one to report, since it would be one on any cluster.
            Desired.of(once.get(), options, Surroundings.offline(options, (_, _) -> true));
            throw e;
        }
        Plan draft = Planner.draft(now.cluster(), now.installed(), once.get(), options);

        Plan plan = Preflight.review(now.cluster(), draft, Preflight.Depth.CHECK);
        TaskGraph<Task> graph = plan.graph();
        if (!plan.refusals().isEmpty()) {
            throw new PreflightException(plan);
        }
        try (WriterLease lease = acquire(now, options)) {
            Rollout rollout = new Rollout(now.cluster(), plan, graph, lease, events);
            var _ = stopRequested.thenRun(
                    () -> rollout.stop("Interrupted", "the run was interrupted; apply again to resume"));
            return rollout.run();
        }
    }

    /** The release's ClusterVersion; empty when it has none. */
    public Optional<ClusterVersion> status(String release) {
        return ClusterVersionStore.read(api.withPatience(Duration.ofSeconds(10)), release);
    }

    /** The release's Lease; empty for a user who may not read it. */
    public Optional<LeaseState> lease(String release) {
        try {
            return Optional.of(LeaseState.read(api.withPatience(Duration.ofSeconds(10)), release));
        } catch (ApiException e) {
            if (e.is(Fault.FORBIDDEN)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The objects that upgrades have left behind. Those whose fate is {@code LEAVE} are still there and ours. */
    public List<Removal> leftBehind(Options options) {
        Reading now = read(options, false);
        return Cleanup.ofLeftBehind(now.cluster(), now.installed(), options.name());
    }

    /** What else goes with each of these objects, for those that take something along. */
    public Map<ObjectId, String> casualties(List<ObjectId> ids, Options options) {
        Cluster cluster = cluster(options);
        Map<ObjectId, String> casualties = new ConcurrentHashMap<>();
        Concurrently.forEach(ids, id -> Casualties.of(id, cluster).ifPresent(found -> casualties.put(id, found)));
        return casualties;
    }

    /** Deletes these left-behind objects, if they are still the very ones that were listed. */
    public Outcome prune(Collection<Removal> chosen, Options options) {
        Reading now = read(options, true);
        Set<String> uids = chosen.stream().map(Removal::uid).collect(Collectors.toSet());
        List<Removal> removals = Cleanup.ofLeftBehind(now.cluster(), now.installed(), options.name()).stream()
                .map(removal -> removal.fate() == Removal.Fate.LEAVE && uids.contains(removal.uid())
                        ? new Removal(removal.entry(), Removal.Fate.PRUNE, "it was named", removal.uid())
                        : removal)
                .toList();
        if (removals.stream()
                .anyMatch(removal ->
                        removal.fate() == Removal.Fate.PRUNE && removal.id().equals(Home.ID))) {
            throw new RefusedException("the namespace " + Home.NAMESPACE
                    + " holds the state of every release, so Lading never deletes it");
        }
        return cleanUp(now, options, removals, false);
    }

    /** What {@link #uninstall} would do. */
    public List<Removal> planUninstall(Options options) {
        Reading now = read(options, false);
        return Cleanup.ofEverything(now.cluster(), now.installed(), options.name());
    }

    /** Prunes the whole release and deletes its ClusterVersion. What may hold data stays, for {@link #prune}. */
    public Outcome uninstall(Options options) {
        Reading now = read(options, true);
        if (now.installed().version().isEmpty()
                && now.installed().inventory().entries().isEmpty()) {
            throw new RefusedException("the cluster has no release named " + options.name());
        }
        return cleanUp(now, options, Cleanup.ofEverything(now.cluster(), now.installed(), options.name()), true);
    }

    /** Ends an apply, prune or uninstall early, from any thread. It records what it has done, releases the Lease and returns. */
    public void stop() {
        stopRequested.complete(true);
    }

    /** The cluster as it is now, for callers that put the engine's parts together themselves. */
    public Cluster cluster(Options options) {
        return Cluster.read(patient(options), connection.namespace());
    }

    /** The API server, of which nothing has been asked yet. */
    public Api api() {
        return api;
    }

    /** The name of the kubeconfig context in use. */
    public String context() {
        return connection.context();
    }

    @Override
    public void close() {
        connection.close();
    }

    private Outcome cleanUp(Reading now, Options options, List<Removal> removals, boolean endsRelease) {
        try (WriterLease lease = acquire(now, options)) {
            Outcome outcome =
                    Cleanup.run(now.cluster(), now.installed(), options, removals, lease, events, stopRequested);
            List<Removal> postponed = removals.stream()
                    .filter(removal -> removal.fate() == Removal.Fate.POSTPONE)
                    .toList();
            if (outcome.succeeded() && endsRelease && !postponed.isEmpty()) {
                return outcome.failed(
                        "RemovalPostponed",
                        "the release stays, since " + postponed.getFirst().id() + " cannot go yet: "
                                + postponed.getFirst().reason()
                                + (postponed.size() > 1 ? " (and " + (postponed.size() - 1) + " more)" : ""));
            }
            Api guarded = now.cluster().api().guardedBy(lease::check);
            if (outcome.succeeded() && endsRelease) {
                ClusterVersionStore.delete(guarded, options.name());
            }
            if (outcome.succeeded()
                    && (endsRelease || now.installed().version().isEmpty())
                    && now.installed().inventory().entries().isEmpty()) {
                now.installed().inventory().discard(guarded);
            }
            return outcome;
        }
    }

    /** The Lease is read first, so that taking it later proves that nobody wrote in between. */
    private Reading read(Options options, boolean toWrite) {
        Api patient = patient(options);
        Supplier<Cluster> reading = Concurrently.start(() -> cluster(options));
        Supplier<Optional<String>> cvo = Concurrently.start(() -> Installed.runningCvo(patient));
        try {
            LeaseState lease =
                    toWrite ? vacantLease(patient, options, reading) : new LeaseState(MissingNode.getInstance());
            Cluster cluster = reading.get();
            Installed installed = Installed.read(patient, options.name());
            cvo.get().ifPresent(holder -> {
                throw new RefusedException("the cluster-version-operator is running in this cluster (as " + holder
                        + "), and the two would fight. Scale it to zero first");
            });
            return new Reading(cluster, installed, lease);
        } catch (ApiException e) {
            if (e.is(Fault.FORBIDDEN)) {
                throw new RefusedException("a permission is missing: " + e.message());
            }
            throw e.is(Fault.UNAUTHORIZED)
                    ? e.withMessage(connection.server() + " does not accept the credentials of the context "
                            + connection.context())
                    : e;
        }
    }

    private LeaseState vacantLease(Api patient, Options options, Supplier<Cluster> reading) {
        Supplier<LeaseState> asked = Concurrently.start(() -> LeaseState.read(patient, options.name()));
        var _ = reading.get();
        LeaseState lease = asked.get();
        if (lease.held()) {
            events.accept(new Event.Notice("the Lease is held by " + lease.holder() + "; waiting up to "
                    + lease.duration().toSeconds() + "s to see whether that writer is alive"));
        }
        return lease.awaitVacancy(patient, options.name()).orElseThrow(() -> busy(lease, options));
    }

    private WriterLease acquire(Reading now, Options options) {
        Api patient = now.cluster().api();
        if (stopRequested.isDone()) {
            throw new CancellationException("interrupted before anything was written");
        }
        return WriterLease.acquire(patient, options, LeaseState.Role.COMMAND, now.lease())
                .orElseThrow(() -> busy(LeaseState.read(patient, options.name()), options));
    }

    private static RefusedException busy(LeaseState lease, Options options) {
        String holder = lease.held() ? " (" + lease.holder() + ")" : "";
        return new RefusedException(
                lease.held() && lease.role() == LeaseState.Role.OPERATOR
                        ? "an operator" + holder + " manages the release " + options.name()
                                + ". Ask it for a version with `lading upgrade`, or stop it first"
                        : "another writer" + holder + " is at work on the release " + options.name()
                                + ". Run this again when it has finished");
    }

    private Api patient(Options options) {
        return options.timeout().compareTo(PATIENCE) < 0 ? api.withPatience(options.timeout()) : api;
    }
}
