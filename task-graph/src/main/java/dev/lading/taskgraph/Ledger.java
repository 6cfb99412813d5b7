package dev.lading.taskgraph;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The states of all tasks in a run, and the result that they add up to. */
final class Ledger<K> {
    private final Map<K, TaskState<K>> states = new LinkedHashMap<>();

    Ledger(TaskGraph<K> graph) {
        for (K task : graph.tasks()) {
            TaskState<K> state = new TaskState<>(task, states.size(), graph);
            states.put(task, state);
            for (Edge<K> edge : graph.predecessors(task)) {
                Objects.requireNonNull(states.get(edge.before())).successors.add(state);
            }
        }
    }

    Collection<TaskState<K>> states() {
        return states.values();
    }

    RunResult<K> result(Ending ending, long now) {
        Set<K> done = new LinkedHashSet<>();
        Map<K, Throwable> failed = new LinkedHashMap<>();
        Set<K> unfinished = new LinkedHashSet<>();
        for (TaskState<K> state : states.values()) {
            if (state.failure != null) {
                failed.put(state.task, state.failure);
            } else {
                (state.done ? done : unfinished).add(state.task);
            }
        }
        return new RunResult<>(
                ending,
                Collections.unmodifiableSet(done),
                Collections.unmodifiableMap(failed),
                Collections.unmodifiableSet(unfinished),
                slowestChain(now));
    }

    private List<Timed<K>> slowestChain(long now) {
        TaskState<K> link = states.values().stream()
                .filter(state -> state.startedAt != TaskState.NEVER)
                .max(Comparator.<TaskState<K>>comparingLong(state -> end(state, now))
                        .thenComparingLong(state -> -state.startedAt))
                .orElse(null);
        List<Timed<K>> chain = new ArrayList<>();
        for (; link != null; link = link.releasedBy) {
            if (link.startedAt != TaskState.NEVER) {
                chain.add(new Timed<>(link.task, Duration.ofNanos(end(link, now) - link.startedAt)));
            }
        }
        return List.copyOf(chain.reversed());
    }

    private static long end(TaskState<?> state, long now) {
        return state.endedAt == TaskState.NEVER ? now : state.endedAt;
    }
}
