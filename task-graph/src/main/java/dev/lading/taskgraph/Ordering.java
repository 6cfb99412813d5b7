package dev.lading.taskgraph;

import dev.lading.taskgraph.Vertex.Arc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which edges hold, and leaves every vertex at a position that they all follow.
 *
 * <p>The first order keeps each strongly connected component together. An edge between components thus points forward
 * and is accepted at once. Only one that points backward needs a search, among the positions between its ends (Pearce
 * and Kelly's dynamic topological sort).
 */
final class Ordering<K> {
    private final List<Vertex<K>> vertices;
    private final Set<Long> connected = new HashSet<>();
    private final int[] lastSearch;
    private int search;

    Ordering(List<Vertex<K>> vertices) {
        this.vertices = vertices;
        this.lastSearch = new int[vertices.size()];
    }

    /** Connects the vertices, and returns the preferred edges that would have closed a cycle. */
    List<Edge<K>> connect(List<Arc<K>> required, List<Arc<K>> preferred) {
        required.forEach(this::accept);
        sort(Components.order(
                vertices.size(),
                Stream.concat(required.stream(), preferred.stream()).toList()));
        List<Edge<K>> dropped = new ArrayList<>();
        for (Arc<K> arc : preferred) {
            if (arc.from().position < arc.to().position || makeRoomFor(arc)) {
                accept(arc);
            } else {
                dropped.add(arc.edge());
            }
        }
        return dropped;
    }

    private void accept(Arc<K> arc) {
        if (connected.add((long) arc.from().index * vertices.size() + arc.to().index)) {
            arc.from().out.add(arc);
            arc.to().in.add(arc);
        }
    }

    private void sort(Comparator<Vertex<K>> preference) {
        int[] waitingFor =
                vertices.stream().mapToInt(vertex -> vertex.in.size()).toArray();
        Queue<Vertex<K>> free = new PriorityQueue<>(preference);
        vertices.stream().filter(vertex -> vertex.in.isEmpty()).forEach(free::add);
        int position = 0;
        while (!free.isEmpty()) {
            Vertex<K> vertex = free.remove();
            vertex.position = position++;
            for (Arc<K> arc : vertex.out) {
                if (--waitingFor[arc.to().index] == 0) {
                    free.add(arc.to());
                }
            }
        }
        if (position < vertices.size()) {
            throw new CycleException(cycleAmongStuck(waitingFor));
        }
    }

    /** Every stuck vertex waits for another stuck one, so walking backward must come round. */
    private List<Edge<K>> cycleAmongStuck(int[] waitingFor) {
        Vertex<K> vertex = vertices.stream()
                .filter(candidate -> waitingFor[candidate.index] > 0)
                .findFirst()
                .orElseThrow();
        Map<Vertex<K>, Integer> reachedAt = new HashMap<>();
        List<Edge<K>> walk = new ArrayList<>();
        while (!reachedAt.containsKey(vertex)) {
            reachedAt.put(vertex, walk.size());
            Arc<K> back = vertex.in.stream()
                    .filter(arc -> waitingFor[arc.from().index] > 0)
                    .findFirst()
                    .orElseThrow();
            walk.add(back.edge());
            vertex = back.from();
        }
        return walk.subList(reachedAt.get(vertex), walk.size()).reversed();
    }

    /** Moves vertices so that a backward edge points forward; false if its end already leads to its start. */
    private boolean makeRoomFor(Arc<K> arc) {
        if (arc.from().equals(arc.to())) {
            return false;
        }
        Search forward = new Search(arc, true);
        Search backward = new Search(arc, false);
        while (!forward.stack.isEmpty() || !backward.stack.isEmpty()) {
            if (forward.meets(backward) || backward.meets(forward)) {
                return false;
            }
        }
        Comparator<Vertex<K>> byPosition = Comparator.comparingInt(vertex -> vertex.position);
        List<Vertex<K>> moved = Stream.concat(
                        backward.reached.stream().sorted(byPosition),
                        forward.reached.stream().sorted(byPosition))
                .toList();
        int[] positions =
                moved.stream().mapToInt(vertex -> vertex.position).sorted().toArray();
        for (int i = 0; i < positions.length; i++) {
            moved.get(i).position = positions[i];
        }
        return true;
    }

    /** One of two depth-first searches that advance in turn from the ends of a backward edge. */
    private final class Search {
        final List<Vertex<K>> reached = new ArrayList<>();
        final Deque<Iterator<Arc<K>>> stack = new ArrayDeque<>();
        private final int mark = ++search;
        private final Arc<K> between;
        private final boolean forward;

        Search(Arc<K> between, boolean forward) {
            this.between = between;
            this.forward = forward;
            reach(forward ? between.to() : between.from());
        }

        /** Follows one edge, and says whether it led to a vertex that the other search has reached. */
        boolean meets(Search other) {
            Iterator<Arc<K>> arcs = stack.peek();
            if (arcs == null || !arcs.hasNext()) {
                stack.poll();
                return false;
            }
            Vertex<K> vertex = forward ? arcs.next().to() : arcs.next().from();
            if (lastSearch[vertex.index] == other.mark) {
                return true;
            }
            if (lastSearch[vertex.index] != mark
                    && vertex.position > between.to().position
                    && vertex.position < between.from().position) {
                reach(vertex);
            }
            return false;
        }

        private void reach(Vertex<K> vertex) {
            lastSearch[vertex.index] = mark;
            reached.add(vertex);
            stack.push((forward ? vertex.out : vertex.in).iterator());
        }
    }
}
