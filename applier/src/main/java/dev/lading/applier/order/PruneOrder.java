package dev.lading.applier.order;

import dev.lading.applier.desired.Target;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.taskgraph.TaskGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Pruning follows success and undoes the order of applying: levels in reverse, callers before what they call. */
final class PruneOrder {
    private record Stage(int level, int rank) {}

    private static final Comparator<Stage> REVERSE =
            Comparator.comparingInt(Stage::level).reversed().thenComparingInt(Stage::rank);

    private PruneOrder() {}

    static void before(Sketch sketch, List<Pruned> pruned) {
        if (pruned.isEmpty()) {
            return;
        }
        String reason = "it could refuse this release";
        Task cleared = new Task.Milestone("an unfinished update's admission rules are gone");
        TaskGraph.Builder<Task> graph = sketch.graph().add(cleared, 0);
        pruned.stream()
                .map(one -> new Task.Prune(one.id()))
                .forEach(task -> graph.add(task).require(task, cleared, reason));
        sketch.targets().forEach(target -> graph.require(cleared, sketch.apply(target), reason));
    }

    static void after(List<Task> rollout, List<Pruned> pruned, TaskGraph.Builder<Task> graph) {
        Map<Stage, List<Task>> stages = new TreeMap<>(REVERSE);
        pruned.forEach(one -> stages.computeIfAbsent(
                        new Stage(one.level(), rank(one.id().groupKind())), _ -> new ArrayList<>())
                .add(new Task.Prune(one.id())));
        List<Task> before = rollout;
        int number = 0;
        for (List<Task> stage : stages.values()) {
            Task start = new Task.Milestone("pruning, step " + ++number);
            graph.add(start, 0);
            before.forEach(task -> graph.require(task, start, "pruning comes last, in reverse"));
            stage.forEach(task -> graph.add(task).require(start, task, "pruning comes last, in reverse"));
            before = stage;
        }
    }

    private static int rank(GroupKind kind) {
        if (Kinds.WEBHOOK_CONFIGURATIONS.contains(kind) || kind.equals(Kinds.API_SERVICE) || Target.isCustom(kind)) {
            return 0;
        }
        if (Kinds.WORKLOADS.contains(kind)) {
            return 1;
        }
        return kind.equals(Kinds.CRD) || kind.equals(Kinds.NAMESPACE) ? 3 : 2;
    }
}
