package dev.lading.taskgraph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

final class RandomGraphs {
    private RandomGraphs() {}

    /** Tasks from 0 with random costs, and required edges along a hidden order. */
    static TaskGraph.Builder<Integer> acyclic(Random random, int size) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        TaskGraph.Builder<Integer> builder = TaskGraph.builder();
        order.forEach(task -> builder.add(task, random.nextInt(10)));
        Collections.shuffle(order, random);
        for (int left = random.nextInt(2 * size); left > 0; left--) {
            int one = random.nextInt(size);
            int other = random.nextInt(size);
            if (one != other) {
                builder.require(order.get(Math.min(one, other)), order.get(Math.max(one, other)), "random");
            }
        }
        return builder;
    }
}
