package dev.lading.taskgraph;

import dev.lading.taskgraph.Vertex.Arc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An immutable acyclic graph of tasks, which are told apart by {@code equals}. */
public final class TaskGraph<K> {
    private record Node<K>(List<Edge<K>> in, List<Edge<K>> out, long remainingCost) {}

    private final Map<K, Node<K>> nodes = new HashMap<>();
    private final List<K> tasks;
    private final List<Edge<K>> dropped;

    private TaskGraph(List<Vertex<K>> ordered, Map<K, Long> costs, List<Edge<K>> dropped) {
        for (Vertex<K> vertex : ordered.reversed()) {
            long longestAfter = 0;
            for (Arc<K> arc : vertex.out) {
                longestAfter = Math.max(longestAfter, remainingCost(arc.to().task));
            }
            long remaining = Math.addExact(costs.getOrDefault(vertex.task, 1L), longestAfter);
            nodes.put(vertex.task, new Node<>(edgesOf(vertex.in), edgesOf(vertex.out), remaining));
        }
        this.tasks = ordered.stream().map(vertex -> vertex.task).toList();
        this.dropped = List.copyOf(dropped);
    }

    public static <K> Builder<K> builder() {
        return new Builder<>();
    }

    /** Every task, each after its predecessors. The same calls to the builder give the same order. */
    public List<K> tasks() {
        return tasks;
    }

    /** The edges in force. Of several between the same two tasks, the first required or else first preferred is kept. */
    public List<Edge<K>> edges() {
        return tasks.stream().flatMap(task -> successors(task).stream()).toList();
    }

    /** The preferred edges that would have closed a cycle. */
    public List<Edge<K>> dropped() {
        return dropped;
    }

    public List<Edge<K>> predecessors(K task) {
        return node(task).in();
    }

    public List<Edge<K>> successors(K task) {
        return node(task).out();
    }

    /** The tasks that wait for this one, directly or not, nearest first. */
    public Set<K> downstream(K task) {
        Set<K> found = new LinkedHashSet<>();
        Deque<K> next = new ArrayDeque<>(List.of(task));
        while (!next.isEmpty()) {
            for (Edge<K> edge : successors(next.remove())) {
                if (found.add(edge.after())) {
                    next.add(edge.after());
                }
            }
        }
        return Collections.unmodifiableSet(found);
    }

    /** The cost of the dearest chain that starts with this task. */
    long remainingCost(K task) {
        return node(task).remainingCost();
    }

    private Node<K> node(K task) {
        Node<K> node = nodes.get(task);
        if (node == null) {
            throw new IllegalArgumentException(task + " is not a task of this graph");
        }
        return node;
    }

    private static <K> List<Edge<K>> edgesOf(List<Arc<K>> arcs) {
        return arcs.stream().map(Arc::edge).toList();
    }

    /** Collects tasks and edges in any order. Both ends of every edge must be added before {@link #build}. */
    public static final class Builder<K> {
        private final Set<K> tasks = new LinkedHashSet<>();
        private final Map<K, Long> costs = new HashMap<>();
        private final List<Edge<K>> required = new ArrayList<>();
        private final List<Edge<K>> preferred = new ArrayList<>();

        private Builder() {}

        /** Adds a task, at cost 1 unless it is given another. Adding it again changes nothing. */
        public Builder<K> add(K task) {
            tasks.add(task);
            return this;
        }

        /** Adds a task with an estimate of its work, in any unit that all tasks share. */
        public Builder<K> add(K task, long cost) {
            if (cost < 0) {
                throw new IllegalArgumentException("the cost of " + task + " must not be negative, but is " + cost);
            }
            costs.put(task, cost);
            return add(task);
        }

        public Builder<K> require(K before, K after, String reason) {
            required.add(new Edge<>(before, after, reason));
            return this;
        }

        /** An edge that is dropped if it would close a cycle with required edges and those preferred earlier. */
        public Builder<K> prefer(K before, K after, String reason) {
            preferred.add(new Edge<>(before, after, reason));
            return this;
        }

        /** @throws CycleException if required edges form a cycle */
        public TaskGraph<K> build() {
            Map<K, Vertex<K>> byTask = new LinkedHashMap<>();
            tasks.forEach(task -> byTask.put(task, new Vertex<>(task, byTask.size())));
            List<Vertex<K>> vertices = new ArrayList<>(byTask.values());
            List<Edge<K>> dropped = new Ordering<>(vertices).connect(arcs(required, byTask), arcs(preferred, byTask));
            vertices.sort(Comparator.comparingInt(vertex -> vertex.position));
            return new TaskGraph<>(vertices, costs, dropped);
        }

        private List<Arc<K>> arcs(List<Edge<K>> edges, Map<K, Vertex<K>> byTask) {
            List<Arc<K>> arcs = new ArrayList<>(edges.size());
            for (Edge<K> edge : edges) {
                Vertex<K> from = byTask.get(edge.before());
                Vertex<K> to = byTask.get(edge.after());
                if (from == null || to == null) {
                    throw new IllegalArgumentException(
                            (from == null ? edge.before() : edge.after()) + " was never added, but is in " + edge);
                }
                arcs.add(new Arc<>(from, to, edge));
            }
            return arcs;
        }
    }
}
