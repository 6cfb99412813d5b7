package dev.lading.applier.operator.repair;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Change;
import dev.lading.applier.rollout.Execution;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.taskgraph.Ending;
import dev.lading.taskgraph.TaskGraph;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Carries out repairs, each as a run of its own, so that none waits for another. */
final class RepairRunner implements AutoCloseable {
    private final OperatorContext context;
    private final HeldRelease held;
    private final Set<Execution> running = ConcurrentHashMap.newKeySet();
    private volatile ClusterVersion known = ClusterVersionGuard.NONE;

    private volatile boolean closed;

    RepairRunner(OperatorContext context, HeldRelease held) {
        this.context = context;
        this.held = held;
    }

    void follow(ClusterVersion version) {
        known = version;
        if (version.paused()) {
            running.forEach(Execution::cancel);
        }
    }

    /** Read anew before each write: a pause or an override that came before an edit must protect that edit. */
    ClusterVersion latestVersion() {
        return context.api()
                .find(Resource.CLUSTER_VERSIONS.get(ClusterVersionStore.id(context.release())))
                .map(ClusterVersion::of)
                .orElse(known);
    }

    /**
     * Empty when the object was written, and otherwise what stood in the way.
     *
     * @throws CancellationException when a pause or the end of drift repair came first
     */
    Optional<Blocker> repair(Change change, Duration timeout) {
        TaskGraph<Task> graph =
                TaskGraph.<Task>builder().add(new Task.Apply(change.id())).build();
        Cluster cluster = held.cluster();
        try (Execution execution = new Execution(
                cluster, held.repairing(change, timeout), graph, Instant.now(), context.reporter()::emit)) {
            running.add(execution);
            try {
                requireAllowed();
                if (execution.run().ending() == Ending.SUCCEEDED) {
                    return Optional.empty();
                }
            } finally {
                running.remove(execution);
            }
            requireAllowed();
            execution.diagnose(true);
            return Optional.of(execution.progress(true, false).blockers().stream()
                    .findFirst()
                    .orElseThrow(() -> new ApiException(Fault.CONNECTION, "the server did not answer in time")));
        }
    }

    /** It holds on to nothing else, so that a rollout which asks does not keep the last release in memory. */
    BooleanSupplier quiet() {
        return running::isEmpty;
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        running.forEach(Execution::cancel);
    }

    private void requireAllowed() {
        if (closed || known.paused()) {
            throw new CancellationException("repairs have stopped");
        }
    }
}
