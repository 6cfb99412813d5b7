package dev.lading.taskgraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TaskGraphTest {
    private static TaskGraph.Builder<Integer> numbered(int size) {
        TaskGraph.Builder<Integer> builder = TaskGraph.builder();
        IntStream.range(0, size).forEach(builder::add);
        return builder;
    }

    @Test
    void aCycleOfRequiredEdgesIsReportedWithItsPathAndReasonsAlone() {
        TaskGraph.Builder<Integer> builder = numbered(5)
                .require(4, 1, "leads in")
                .require(1, 2, "a")
                .require(2, 3, "b")
                .require(3, 1, "c")
                .require(1, 0, "leads out");

        CycleException cycle = catchThrowableOfType(CycleException.class, builder::build);

        assertThat(cycle.path()).isEqualTo(List.of(1, 2, 3));
        assertThat(cycle.reasons()).containsExactly("a", "b", "c");
        assertThat(cycle).hasMessageContaining("3 must come before 1 (c)");
    }

    @Test
    void aRequiredEdgeWinsOverAPreferenceStatedEarlier() {
        TaskGraph<Integer> graph =
                numbered(2).prefer(0, 1, "kind").require(1, 0, "level").build();

        assertThat(graph.edges()).containsExactly(new Edge<>(1, 0, "level"));
        assertThat(graph.dropped()).containsExactly(new Edge<>(0, 1, "kind"));
    }

    @Test
    void anEdgeToATaskNeverAddedIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(numbered(1).require(0, 7, "typo")::build)
                .withMessageStartingWith("7 was never added");
    }

    @Test
    void downstreamIsEverythingThatWaitsForATask() {
        TaskGraph<Integer> graph =
                numbered(5).require(0, 1, "").require(1, 2, "").prefer(2, 3, "").build();

        assertThat(graph.downstream(1)).containsExactly(2, 3);
    }

    @Property(tries = 500, seed = "1")
    void aPreferenceIsDroppedExactlyWhenItWouldCloseACycle(@ForAll long seed) {
        Random random = new Random(seed);
        int size = 1 + random.nextInt(16);
        TaskGraph.Builder<Integer> builder = RandomGraphs.acyclic(random, size);
        List<Edge<Integer>> kept = new ArrayList<>(builder.build().edges());
        List<Edge<Integer>> dropped = new ArrayList<>();
        for (int left = random.nextInt(3 * size); left > 0; left--) {
            Edge<Integer> edge = new Edge<>(random.nextInt(size), random.nextInt(size), "preference " + left);
            builder.prefer(edge.before(), edge.after(), edge.reason());
            if (leads(kept, edge.after(), edge.before())) {
                dropped.add(edge);
            } else if (kept.stream()
                    .noneMatch(old ->
                            old.before().equals(edge.before()) && old.after().equals(edge.after()))) {
                kept.add(edge);
            }
        }

        TaskGraph<Integer> graph = builder.build();

        assertThat(graph.dropped()).isEqualTo(dropped);
        assertThat(graph.edges()).containsExactlyInAnyOrderElementsOf(kept);
        assertThat(graph.edges())
                .allMatch(edge ->
                        graph.tasks().indexOf(edge.before()) < graph.tasks().indexOf(edge.after()));
    }

    @Test
    void thirtyThousandTasksInOneComponentAreOrdered() {
        int levels = 30;
        int width = 1_000;
        int firstGate = levels * width;
        TaskGraph.Builder<Integer> builder = numbered(firstGate + levels + 1);
        Random random = new Random(1);
        for (int task = 0; task < firstGate; task++) {
            int level = task / width;
            builder.require(firstGate + level, task, "level").require(task, firstGate + level + 1, "level");
            for (int i = 0; i < 4 && task % width > 0; i++) {
                builder.prefer(task, level * width + random.nextInt(task % width), "kind");
            }
            if (level > 0) {
                builder.prefer(task, random.nextInt(level * width), "against the levels");
            }
        }

        assertThat(builder.build().dropped())
                .hasSize(firstGate - width)
                .allMatch(edge -> edge.reason().equals("against the levels"));
    }

    @Test
    void aVeryLongRingLosesOnlyItsLastPreference() {
        int size = 100_000;
        TaskGraph.Builder<Integer> builder = numbered(size);
        IntStream.range(0, size).forEach(task -> builder.prefer((task + 1) % size, task, "ring"));

        assertThat(builder.build().dropped()).containsExactly(new Edge<>(0, size - 1, "ring"));
    }

    private static boolean leads(List<Edge<Integer>> edges, int from, int to) {
        return from == to || edges.stream().anyMatch(edge -> edge.before() == from && leads(edges, edge.after(), to));
    }
}
