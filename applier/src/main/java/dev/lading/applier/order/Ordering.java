package dev.lading.applier.order;

import dev.lading.applier.desired.Policy;
import dev.lading.applier.desired.Target;
import dev.lading.applier.status.Phase;
import dev.lading.payload.Dependencies;
import dev.lading.payload.Finding;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.PayloadException;
import dev.lading.taskgraph.CycleException;
import dev.lading.taskgraph.TaskGraph;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Builds the graph. Where edges would close a cycle, the earlier of these wins: an absent Namespace or CRD and
 * {@code depends-on}; gates and levels; edges derived from kinds.
 */
public final class Ordering {
    /**
     * The circumstances that the order depends on.
     *
     * @param absent whether a Namespace or CRD is yet to be created, or to get what its instances rely on
     * @param converters by CRD whose instances must be migrated, the running workloads that may be converting them
     */
    public record Setting(
            Phase phase,
            Policy policy,
            boolean waits,
            Predicate<ObjectId> absent,
            Map<ObjectId, List<ObjectId>> converters) {
        public Setting(Phase phase, Policy policy, boolean waits, Predicate<ObjectId> absent) {
            this(phase, policy, waits, absent, Map.of());
        }

        public boolean levelsGate() {
            return phase == Phase.UPGRADING || (phase == Phase.INSTALLING && !policy.flattensInstall());
        }
    }

    /** Relative to any other write. The server establishes CRDs one at a time, and sets a kind up at its first use. */
    private static final int CRD_COST = 30;

    private static final int CUSTOM_RESOURCE_COST = 3;
    private static final int FIRST = Integer.MAX_VALUE;

    private Ordering() {}

    /** @throws PayloadException when what must come first forms a cycle */
    public static TaskGraph<Task> of(List<Target> targets, List<Pruned> pruned, Setting setting) {
        Sketch sketch = new Sketch(targets, setting);
        Providers providers = new Providers(sketch);
        for (Target target : targets) {
            sketch.graph().add(new Task.Apply(target.id()), providers.isStatusHome(target) ? FIRST : cost(target));
            if (sketch.isAwaited(target)) {
                sketch.graph().add(sketch.done(target)).require(sketch.apply(target), sketch.done(target), "readiness");
            }
        }
        providers.requireAbsent();
        // In a repair nothing waits for what it does not need, so that one broken part cannot starve another.
        if (setting.phase() != Phase.RECONCILING) {
            requireDependencies(sketch);
            RunLevels.order(sketch, providers);
            providers.preferPresent();
            KindOrder.prefer(sketch);
            WebhookOrder.prefer(sketch, providers);
        }
        PruneOrder.before(sketch, pruned.stream().filter(Pruned::first).toList());
        PruneOrder.after(
                targets.stream().map(sketch::done).toList(),
                pruned.stream().filter(one -> !one.first()).toList(),
                sketch.graph());
        try {
            return sketch.graph().build();
        } catch (CycleException e) {
            throw new PayloadException(Finding.error(
                    "dependency-cycle",
                    targets.getFirst().manifest().place(),
                    "",
                    String.valueOf(e.getMessage()),
                    "Remove one lading.dev/depends-on"));
        }
    }

    /** A graph that only deletes. */
    public static TaskGraph<Task> pruning(List<Pruned> pruned) {
        TaskGraph.Builder<Task> graph = TaskGraph.builder();
        PruneOrder.after(List.of(), pruned, graph);
        return graph.build();
    }

    private static int cost(Target target) {
        return target.id().is(Kinds.CRD) ? CRD_COST : Target.isCustom(target.kind()) ? CUSTOM_RESOURCE_COST : 1;
    }

    private static void requireDependencies(Sketch sketch) {
        Dependencies.resolve(sketch.targets().stream().map(Target::modern).toList())
                .forEach((id, needs) -> sketch.find(id)
                        .ifPresent(dependant -> needs.stream()
                                .flatMap(need -> sketch.find(need).stream())
                                .forEach(need -> sketch.graph()
                                        .require(sketch.done(need), sketch.apply(dependant), "depends-on"))));
    }
}
