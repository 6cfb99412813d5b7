package dev.lading.applier.order;

import dev.lading.applier.desired.Target;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.TaskGraph;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The graph while it is being drawn, and what every rule that draws on it needs to know. */
final class Sketch {
    private final TaskGraph.Builder<Task> graph = TaskGraph.builder();
    private final Map<ObjectId, Target> wanted = new LinkedHashMap<>();
    private final List<Target> targets;
    private final Ordering.Setting setting;

    Sketch(List<Target> targets, Ordering.Setting setting) {
        this.targets = targets;
        this.setting = setting;
        targets.stream()
                .filter(target -> !target.directives().delete())
                .forEach(target -> wanted.put(target.id(), target));
    }

    TaskGraph.Builder<Task> graph() {
        return graph;
    }

    Ordering.Setting setting() {
        return setting;
    }

    /** In file order, deletions included. */
    List<Target> targets() {
        return targets;
    }

    /** The targets that will exist. */
    Collection<Target> wanted() {
        return wanted.values();
    }

    Optional<Target> find(ObjectId id) {
        return Optional.ofNullable(wanted.get(id));
    }

    /** A CRD is awaited even when readiness is not, because its instances cannot be written sooner. */
    boolean isAwaited(Target target) {
        return target.id().is(Kinds.CRD) ? !target.directives().delete() : setting.waits() && target.mayHaveHealth();
    }

    Task apply(Target target) {
        return new Task.Apply(target.id());
    }

    /** The target's last task. */
    Task done(Target target) {
        return isAwaited(target) ? new Task.Await(target.id()) : apply(target);
    }

    /** Whether the run levels put {@code target} after {@code other}. */
    boolean isLater(Target target, Target other) {
        return setting.levelsGate() && target.level() > other.level();
    }

    void preferApplied(Target first, Target then, String reason) {
        if (!isLater(first, then)) {
            graph.prefer(apply(first), apply(then), reason);
        }
    }

    void preferDone(Target first, Target then, String reason) {
        if (!isLater(first, then)) {
            graph.prefer(done(first), apply(then), reason);
        }
    }
}
