package dev.lading.applier.order;

import dev.lading.applier.desired.Target;
import dev.lading.payload.Kinds;
import dev.lading.taskgraph.Edge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The order that file names ask for: levels in turn, and gates inside a component. */
final class RunLevels {
    private final Sketch sketch;
    private final Providers providers;

    /**
     * The edges by which an object that waits for an absent Namespace or CRD holds something up. They are drawn last,
     * so that they are the ones to go when that provider comes later.
     */
    private final List<Edge<Task>> yielding = new ArrayList<>();

    private RunLevels(Sketch sketch, Providers providers) {
        this.sketch = sketch;
        this.providers = providers;
    }

    static void order(Sketch sketch, Providers providers) {
        RunLevels levels = new RunLevels(sketch, providers);
        List<Target> targets = sketch.targets().stream()
                .filter(target -> !providers.isStatusHome(target))
                .toList();
        if (sketch.setting().levelsGate()) {
            levels.chain(targets);
        }
        targets.stream()
                .filter(target -> target.slot().levelled())
                .collect(Collectors.groupingBy(Target::slot, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(levels::gate);
        levels.yielding.forEach(edge -> sketch.graph().prefer(edge.before(), edge.after(), edge.reason()));
    }

    private void chain(List<Target> targets) {
        TreeSet<Integer> levels =
                sketch.targets().stream().map(Target::level).collect(Collectors.toCollection(TreeSet::new));
        for (int level : levels) {
            sketch.graph().add(new Task.LevelEnd(level), 0);
            afterPrevious(levels, level, new Task.LevelEnd(level));
        }
        for (Target target : targets) {
            afterPrevious(levels, target.level(), sketch.apply(target));
            int held = providers.absentFor(target).stream()
                    .filter(provider -> !providers.isStatusHome(provider))
                    .mapToInt(Target::level)
                    .reduce(target.level(), Math::max);
            hold(
                    target,
                    holdsUntilReady(target) ? sketch.done(target) : sketch.apply(target),
                    new Task.LevelEnd(held),
                    "run level");
        }
    }

    private void afterPrevious(NavigableSet<Integer> levels, int level, Task task) {
        Integer previous = levels.lower(level);
        if (previous != null) {
            sketch.graph().require(new Task.LevelEnd(previous), task, "run level");
        }
    }

    private boolean holdsUntilReady(Target target) {
        return sketch.setting().policy().workloadsHoldLevels()
                || target.directives().readyWhen() != null
                || Stream.of(Kinds.CRD, Kinds.JOB, Kinds.CLUSTER_OPERATOR).anyMatch(target.id()::is);
    }

    private void gate(List<Target> component) {
        Target gate = null;
        List<Target> sinceGate = new ArrayList<>();
        for (Target target : component) {
            if (gate != null) {
                hold(gate, sketch.done(gate), sketch.apply(target), "follows a gate");
            }
            if (target.isGate()) {
                sinceGate.forEach(before -> hold(
                        before,
                        before.id().is(Kinds.CRD) ? sketch.done(before) : sketch.apply(before),
                        sketch.apply(target),
                        "precedes a gate"));
                sinceGate.clear();
                gate = target;
            } else {
                sinceGate.add(target);
            }
        }
    }

    private void hold(Target holder, Task before, Task after, String reason) {
        if (providers.absentFor(holder).isEmpty()) {
            sketch.graph().prefer(before, after, reason);
        } else {
            yielding.add(new Edge<>(before, after, reason));
        }
    }
}
