package dev.lading.taskgraph;

import java.util.ArrayList;
import java.util.List;

/** A task while its graph is being ordered. */
final class Vertex<K> {
    /** An edge between vertices. */
    record Arc<K>(Vertex<K> from, Vertex<K> to, Edge<K> edge) {}

    final K task;
    final int index;

    /** The edges accepted so far. */
    final List<Arc<K>> in = new ArrayList<>(2);

    final List<Arc<K>> out = new ArrayList<>(2);

    /** The place in an order that every accepted edge follows. */
    int position;

    Vertex(K task, int index) {
        this.task = task;
        this.index = index;
    }
}
