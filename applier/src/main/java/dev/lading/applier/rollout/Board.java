package dev.lading.applier.rollout;

import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Component;
import dev.lading.applier.status.Level;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Progress;
import dev.lading.payload.ObjectId;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts a run's objects by level and component. */
final class Board {
    private enum State {
        PENDING,
        ACTIVE,
        DONE,
        FAILED
    }

    private static final class Cell {
        final Map<State, Integer> counts = new EnumMap<>(State.class);
        int total;

        @Nullable
        Instant started;

        @Nullable
        Instant finished;

        int count(State state) {
            return counts.getOrDefault(state, 0);
        }
    }

    private final Map<Integer, Map<String, Cell>> levels = new TreeMap<>();
    private final Map<ObjectId, Cell> cells = new HashMap<>();
    private final Map<ObjectId, State> states = new HashMap<>();
    private final String version;
    private final Phase phase;
    private final Instant started;
    private final int percentFloor;
    private final int doneFloor;

    /** A resumed attempt starts from the figures that it last reported. */
    Board(Plan plan, Instant started) {
        this.version = plan.desired().release().version();
        this.phase = plan.phase();
        this.started = started;
        Optional<ClusterVersion> resumed =
                plan.installed().version().filter(_ -> !plan.attempt().isNew());
        this.percentFloor = phase == Phase.RECONCILING
                ? 100
                : resumed.map(ClusterVersion::percent).orElse(0);
        this.doneFloor = phase == Phase.RECONCILING
                ? 0
                : resumed.flatMap(ClusterVersion::progress).map(Progress::done).orElse(0);
        plan.changes().stream()
                .map(Change::target)
                .filter(target -> !target.directives().delete())
                .forEach(target -> {
                    Cell cell = levels.computeIfAbsent(target.level(), _ -> new TreeMap<>())
                            .computeIfAbsent(target.component(), _ -> new Cell());
                    cell.total++;
                    cells.put(target.id(), cell);
                });
    }

    void began(ObjectId id) {
        move(id, State.ACTIVE);
    }

    void done(ObjectId id) {
        move(id, State.DONE);
    }

    void failed(ObjectId id) {
        move(id, State.FAILED);
    }

    /** Below 100% unless {@code complete}, even with every object done, since pruning may still be to come. */
    synchronized Progress snapshot(List<Blocker> blockers, boolean complete) {
        List<Level> counted = levels.entrySet().stream()
                .map(level -> level(level.getKey(), level.getValue()))
                .toList();
        int total = cells.size();
        int done = Math.min(
                total,
                Math.max(doneFloor, counted.stream().mapToInt(Level::done).sum()));
        int percent = complete ? 100 : Math.max(percentFloor, Math.min(99, 100 * done / Math.max(1, total)));
        return new Progress(version, phase, percent, done, total, started, counted, blockers);
    }

    private static Level level(int level, Map<String, Cell> components) {
        Function<State, Integer> sum = state ->
                components.values().stream().mapToInt(cell -> cell.count(state)).sum();
        List<Component> parts = components.entrySet().stream()
                .map(part -> new Component(
                        part.getKey(),
                        part.getValue().count(State.DONE),
                        part.getValue().total,
                        part.getValue().started,
                        part.getValue().finished))
                .toList();
        return new Level(
                level,
                sum.apply(State.DONE),
                sum.apply(State.ACTIVE),
                sum.apply(State.FAILED),
                parts.stream().mapToInt(Component::total).sum(),
                parts);
    }

    private synchronized void move(ObjectId id, State next) {
        Cell cell = cells.get(id);
        if (cell == null) {
            return;
        }
        cell.counts.merge(Objects.requireNonNullElse(states.put(id, next), State.PENDING), -1, Integer::sum);
        cell.counts.merge(next, 1, Integer::sum);
        if (cell.started == null) {
            cell.started = Instant.now();
        }
        if (cell.count(State.DONE) == cell.total) {
            cell.finished = Instant.now();
        }
    }
}
