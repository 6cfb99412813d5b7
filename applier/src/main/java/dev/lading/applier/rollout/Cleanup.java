package dev.lading.applier.rollout;

import dev.lading.applier.kube.Cluster;
import dev.lading.applier.options.Options;
import dev.lading.applier.order.Ordering;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Dropped;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Pruning;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.WriterLease;
import dev.lading.taskgraph.Ending;
import dev.lading.taskgraph.RunResult;
import dev.lading.taskgraph.TaskGraph;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Deletes objects of a release outside an upgrade, in the order and with the care that pruning has. */
public final class Cleanup {
    private Cleanup() {}

    /** Every object of the inventory, as if an empty payload had been applied. */
    public static List<Removal> ofEverything(Cluster cluster, Installed installed, String release) {
        return decide(cluster, installed, release, installed.inventory().entries());
    }

    /** The objects that earlier upgrades left behind. */
    public static List<Removal> ofLeftBehind(Cluster cluster, Installed installed, String release) {
        return decide(
                cluster,
                installed,
                release,
                installed.inventory().entries().stream()
                        .filter(entry -> entry.is(Entry.Flag.LEFT_BEHIND))
                        .toList());
    }

    /** Deletes those whose fate is to be pruned, and records the fate of the rest. */
    public static Outcome run(
            Cluster unguarded,
            Installed installed,
            Options options,
            List<Removal> removals,
            WriterLease lease,
            Consumer<Event> listener,
            CompletionStage<?> stop) {
        Cluster cluster = unguarded.using(unguarded.api().guardedBy(lease::check));
        Plan plan = Plan.removing(installed, options, removals);
        Summary summary = new Summary(plan);
        TaskGraph<Task> graph = Ordering.pruning(plan.removals(Removal.Fate.PRUNE).stream()
                .map(removal -> removal.pruned(false))
                .toList());
        try (Execution execution = new Execution(cluster, plan, graph, Instant.now(), listener.andThen(summary));
                Timers timers = new Timers()) {
            ProgressFeed.start(timers, execution, listener);
            var _ = stop.thenRun(execution::cancel);
            RunResult<Task> result = execution.run();
            Ledger.recordRemovals(installed.inventory(), removals);
            installed.inventory().flush(cluster.api());
            return summary.outcome(result, execution.progress(true, result.ending() == Ending.SUCCEEDED), null);
        }
    }

    private static List<Removal> decide(Cluster cluster, Installed installed, String release, List<Entry> entries) {
        return new Pruning(release, true, Set.of(), installed.unmanaged())
                .decide(Dropped.read(entries, cluster), Map.of(), List.of());
    }
}
