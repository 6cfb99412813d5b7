package dev.lading.taskgraph;

import dev.lading.taskgraph.Vertex.Arc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Kosaraju's strongly connected components, without recursion so that long chains fit. */
final class Components {
    private Components() {}

    private record Visit(int vertex, Iterator<Integer> successors) {}

    /** Keeps each component together, and lets only edges inside a component point backward. */
    static <K> Comparator<Vertex<K>> order(int size, List<Arc<K>> arcs) {
        List<List<Integer>> successors = new ArrayList<>(size);
        List<List<Integer>> predecessors = new ArrayList<>(size);
        for (int vertex = 0; vertex < size; vertex++) {
            successors.add(new ArrayList<>());
            predecessors.add(new ArrayList<>());
        }
        for (Arc<K> arc : arcs) {
            successors.get(arc.from().index).add(arc.to().index);
            predecessors.get(arc.to().index).add(arc.from().index);
        }

        List<Integer> finished = new ArrayList<>(size);
        boolean[] seen = new boolean[size];
        for (int root = size - 1; root >= 0; root--) {
            finished.addAll(postorder(root, successors, seen));
        }

        int[] rank = new int[size];
        int[] component = new int[size];
        boolean[] assigned = new boolean[size];
        int next = 0;
        for (int root : finished.reversed()) {
            rank[root] = next++;
            for (int member : postorder(root, predecessors, assigned)) {
                component[member] = rank[root];
            }
        }
        return Comparator.<Vertex<K>>comparingInt(vertex -> component[vertex.index])
                .thenComparingInt(vertex -> rank[vertex.index]);
    }

    private static List<Integer> postorder(int root, List<List<Integer>> neighbours, boolean[] seen) {
        if (seen[root]) {
            return List.of();
        }
        List<Integer> finished = new ArrayList<>();
        Deque<Visit> stack = new ArrayDeque<>();
        seen[root] = true;
        stack.push(new Visit(root, neighbours.get(root).iterator()));
        while (!stack.isEmpty()) {
            Iterator<Integer> successors = stack.element().successors();
            if (!successors.hasNext()) {
                finished.add(stack.pop().vertex());
                continue;
            }
            int vertex = successors.next();
            if (!seen[vertex]) {
                seen[vertex] = true;
                stack.push(new Visit(vertex, neighbours.get(vertex).iterator()));
            }
        }
        return finished;
    }
}
