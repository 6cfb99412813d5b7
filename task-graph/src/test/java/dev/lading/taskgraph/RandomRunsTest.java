package dev.lading.taskgraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RandomRunsTest {
    private static final Duration AN_HOUR = Duration.ofHours(1);
    private static final RetryPolicy AT_ONCE = RetryPolicy.backoff(5, Duration.ofMillis(1), Duration.ofMillis(1));

    /** Tasks that park and stumble at random before they finish, and note each rule they see broken. */
    private static final class Scenario implements Work<Integer> {
        final Random random;
        final TaskGraph<Integer> graph;
        final RunSettings<Integer> settings;
        final Set<Integer> broken = new HashSet<>();
        final Set<Integer> finished = ConcurrentHashMap.newKeySet();
        final Set<String> violations = ConcurrentHashMap.newKeySet();
        final AtomicInteger running = new AtomicInteger();
        final int[] hiccups;

        Scenario(long seed) {
            random = new Random(seed);
            int size = 1 + random.nextInt(40);
            graph = RandomGraphs.acyclic(random, size).build();
            hiccups = random.ints(size, 0, 3).toArray();
            settings = new RunSettings<>(
                    1 + random.nextInt(6),
                    AN_HOUR,
                    error -> error instanceof IOException ? AT_ONCE : RetryPolicy.never(),
                    task -> task % 7 == 6);
        }

        @Override
        public Step run(Integer task) throws IOException {
            try {
                if (running.incrementAndGet() > settings.parallelism()) {
                    violations.add("too many at once");
                }
                if (finished.contains(task) || settings.instant().test(task) || !predecessorsFinished(task)) {
                    violations.add(task + " ran out of turn");
                }
                if (broken.contains(task)) {
                    throw new IllegalStateException("broken");
                }
                return switch (hiccups[task]--) {
                    case 2 -> throw new IOException("stumbled");
                    case 1 -> Step.park(CompletableFuture.runAsync(() -> {}), AN_HOUR);
                    default -> {
                        finished.add(task);
                        yield Step.done();
                    }
                };
            } finally {
                running.decrementAndGet();
            }
        }

        private boolean predecessorsFinished(int task) {
            return graph.predecessors(task).stream()
                    .map(Edge::before)
                    .allMatch(before ->
                            settings.instant().test(before) ? predecessorsFinished(before) : finished.contains(before));
        }
    }

    @Property(tries = 150, seed = "2")
    void everyTaskRunsAfterItsPredecessorsAndWithinTheBound(@ForAll long seed) {
        Scenario scenario = new Scenario(seed);

        RunResult<Integer> result =
                Run.of(scenario.graph, scenario, scenario.settings, _ -> {}).execute();

        assertThat(scenario.violations).isEmpty();
        assertThat(result.ending()).isEqualTo(Ending.SUCCEEDED);
        assertThat(result.done()).containsExactlyInAnyOrderElementsOf(scenario.graph.tasks());
    }

    @Property(tries = 150, seed = "3")
    void aFailureBlocksExactlyWhatIsDownstream(@ForAll long seed) {
        Scenario scenario = new Scenario(seed);
        scenario.graph.tasks().stream()
                .filter(task -> task == 0 || (task % 7 != 6 && scenario.random.nextInt(10) == 0))
                .forEach(scenario.broken::add);
        Set<Integer> blocked = scenario.broken.stream()
                .flatMap(task -> scenario.graph.downstream(task).stream())
                .collect(Collectors.toSet());

        RunResult<Integer> result =
                Run.of(scenario.graph, scenario, scenario.settings, _ -> {}).execute();

        assertThat(scenario.violations).isEmpty();
        assertThat(result.ending()).isEqualTo(Ending.FAILED);
        assertThat(result.unfinished()).isEqualTo(blocked);
        scenario.broken.removeAll(blocked);
        assertThat(result.failed().keySet()).isEqualTo(scenario.broken);
    }

    @Property(tries = 150, seed = "4")
    void aCancelledRunNeverReportsSuccessAndLeavesNothingRunning(@ForAll long seed) {
        Scenario scenario = new Scenario(seed);
        AtomicInteger doneUntilCancel = new AtomicInteger(
                1 + scenario.random.nextInt(scenario.graph.tasks().size()));
        AtomicReference<Run<Integer>> run = new AtomicReference<>();
        run.set(Run.of(scenario.graph, scenario, scenario.settings, event -> {
            if (event instanceof TaskEvent.Done<Integer> && doneUntilCancel.decrementAndGet() == 0) {
                run.get().cancel();
            }
        }));

        RunResult<Integer> result = run.get().execute();

        assertThat(scenario.violations).isEmpty();
        assertThat(result.ending()).isEqualTo(Ending.CANCELLED);
        assertThat(scenario.running).hasValue(0);
        assertThat(result.done())
                .filteredOn(scenario.settings.instant().negate())
                .containsExactlyInAnyOrderElementsOf(scenario.finished);
    }
}
