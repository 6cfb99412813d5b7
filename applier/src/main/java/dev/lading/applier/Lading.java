package dev.lading.applier;

import dev.lading.applier.Access.Reading;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One cluster, and what can be done to a release in it. Payloads are passed as suppliers, so that a caller can read
 * one while this connects.
 *
 * <p>Methods throw {@link PayloadException} for a payload that cannot work, {@link PreflightException} or
 * {@link RefusedException} when a check refuses, and {@link ApiException} or {@link ConnectionException} when the
 * cluster cannot be used. After the first three, nothing was written.
 */
public final class Lading implements AutoCloseable {
    private final Connection connection;
    private final Consumer<Event> events;
    private final Access access;

    private Lading(Connection connection, Consumer<Event> listener) {
        this.connection = connection;
        Object oneAtATime = new Object();
        this.events = event -> {
            synchronized (oneAtATime) {
                listener.accept(event);
            }
        };
        this.access = new Access(connection, events);
    }

    /** Reads the kubeconfig. No request is made yet. */
    public static Lading connect(ClusterAddress address, Consumer<Event> listener) {
        return new Lading(Connection.open(address), listener);
    }

    /** What {@link #apply} would do and what speaks against it, with field diffs. It writes nothing. */
    public Plan plan(Supplier<Loaded> payload, Options options) {
        Reading now = access.read(options, false);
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
            now = access.read(options, true);
        } catch (ApiException | RefusedException e) {
            // A mistake in the payload is the one to report, since it would be one on any cluster.
            Desired.of(once.get(), options, Surroundings.offline(options, (_, _) -> true));
            throw e;
        }
        Plan draft = Planner.draft(now.cluster(), now.installed(), once.get(), options);

        Plan plan = Preflight.review(now.cluster(), draft, Preflight.Depth.CHECK);
        TaskGraph<Task> graph = plan.graph();
        if (!plan.refusals().isEmpty()) {
            access.requireNoWriterSince(now, options);
            throw new PreflightException(plan);
        }
        try (WriterLease lease = access.acquire(now, options)) {
            Rollout rollout = new Rollout(now.cluster(), plan, graph, lease, events);
            var _ = access.stopRequested()
                    .thenRun(() -> rollout.stop("Interrupted", "the run was interrupted; apply again to resume"));
            return rollout.run();
        }
    }

    /** The release's ClusterVersion; empty when it has none. */
    public Optional<ClusterVersion> status(String release) {
        return ClusterVersionStore.read(api().withPatience(Duration.ofSeconds(10)), release);
    }

    /** The release's Lease; empty for a user who may not read it. */
    public Optional<LeaseState> lease(String release) {
        try {
            return Optional.of(LeaseState.read(api().withPatience(Duration.ofSeconds(10)), release));
        } catch (ApiException e) {
            if (e.is(Fault.FORBIDDEN)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The objects that upgrades have left behind. Those whose fate is {@code LEAVE} are still there and ours. */
    public List<Removal> leftBehind(Options options) {
        Reading now = access.read(options, false);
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
        return new Teardown(access, events).prune(chosen, options);
    }

    /** What {@link #uninstall} would do. */
    public List<Removal> planUninstall(Options options) {
        Reading now = access.read(options, false);
        return Cleanup.ofEverything(now.cluster(), now.installed(), options.name());
    }

    /** Prunes the whole release and deletes its ClusterVersion. What may hold data stays, for {@link #prune}. */
    public Outcome uninstall(Options options) {
        return new Teardown(access, events).uninstall(options);
    }

    /** Ends an apply, prune or uninstall early, from any thread. It records what it has done, releases the Lease and returns. */
    public void stop() {
        access.stop();
    }

    /** The cluster as it is now, for callers that put the engine's parts together themselves. */
    public Cluster cluster(Options options) {
        return access.cluster(options);
    }

    /** The API server, of which nothing has been asked yet. */
    public Api api() {
        return access.api();
    }

    /** The name of the kubeconfig context in use. */
    public String context() {
        return connection.context();
    }

    @Override
    public void close() {
        connection.close();
    }
}
