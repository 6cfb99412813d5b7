package dev.lading.taskgraph;

import java.util.List;
import java.util.stream.Collectors;

/** Required edges form a cycle, so no order satisfies them. */
public final class CycleException extends RuntimeException {
    private final transient List<Edge<?>> edges;

    CycleException(List<? extends Edge<?>> edges) {
        super(edges.stream()
                .map(edge -> edge.before() + " must come before " + edge.after() + " (" + edge.reason() + ")")
                .collect(Collectors.joining("; ", "the order has a cycle: ", "")));
        this.edges = List.copyOf(edges);
    }

    /** The cycle's edges: each ends where the next begins, and the last where the first begins. */
    public List<Edge<?>> edges() {
        return edges;
    }

    /** The tasks on the cycle, in order, each once. */
    public List<?> path() {
        return edges.stream().map(Edge::before).toList();
    }

    /** The reason of the edge that leaves each task of the path. */
    public List<String> reasons() {
        return edges.stream().map(Edge::reason).toList();
    }
}
