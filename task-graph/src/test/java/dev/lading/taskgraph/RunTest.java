package dev.lading.taskgraph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RunTest {
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();
    private static final Duration A_DAY = Duration.ofDays(1);
    private static final TaskGraph<String> A_THEN_B =
            tasks("a", "b").require("a", "b", "").build();

    private final List<TaskEvent<String>> events = new ArrayList<>();

    private static TaskGraph.Builder<String> tasks(String... tasks) {
        TaskGraph.Builder<String> builder = TaskGraph.builder();
        List.of(tasks).forEach(builder::add);
        return builder;
    }

    private Run<String> oneAtATime(TaskGraph<String> graph, Duration deadline, Work<String> work) {
        RetryPolicy tomorrow = RetryPolicy.backoff(2, A_DAY, A_DAY);
        return Run.of(graph, work, new RunSettings<>(1, deadline, _ -> tomorrow, "gate"::equals), events::add);
    }

    @Test
    void theDearestChainStartsFirst() {
        TaskGraph<String> graph = tasks("small", "head")
                .add("medium", 5)
                .add("tail", 9)
                .require("head", "tail", "")
                .build();

        oneAtATime(graph, FOREVER, _ -> Step.done()).execute();

        assertThat(events)
                .filteredOn(TaskEvent.Started.class::isInstance)
                .extracting(TaskEvent::task)
                .containsExactly("head", "tail", "medium", "small");
    }

    @Test
    void aParkedTaskHoldsNoSlotAndIsWokenEvenByAFailure() {
        CompletableFuture<Void> wake = new CompletableFuture<>();

        RunResult<String> result = oneAtATime(tasks("waker").add("sleeper", 2).build(), FOREVER, task -> {
                    if (task.equals("waker")) {
                        wake.completeExceptionally(new IOException());
                    }
                    return wake.isDone() ? Step.done() : Step.park(wake, FOREVER);
                })
                .execute();

        assertThat(result.ending()).isEqualTo(Ending.SUCCEEDED);
        assertThat(events).contains(new TaskEvent.Parked<>("sleeper")).endsWith(new TaskEvent.Done<>("sleeper"));
    }

    @Test
    void aParkedTaskIsRecheckedAndALateWakeDoesNotEndItsNextWait() {
        CompletableFuture<Void> late = new CompletableFuture<>();
        AtomicInteger calls = new AtomicInteger();
        TaskGraph<String> graph = tasks("a").build();
        RunSettings<String> settings =
                new RunSettings<>(1, Duration.ofSeconds(1), _ -> RetryPolicy.never(), _ -> false);
        Work<String> work = _ -> calls.incrementAndGet() == 1
                ? Step.park(late, Duration.ofMillis(1))
                : Step.park(new CompletableFuture<>(), FOREVER);

        RunResult<String> result = Run.of(graph, work, settings, event -> {
                    if (event instanceof TaskEvent.Parked<String> && calls.get() == 2) {
                        late.complete(null);
                    }
                })
                .execute();

        assertThat(calls).hasValue(2);
        assertThat(result.ending()).isEqualTo(Ending.TIMED_OUT);
    }

    @Test
    void backoffHoldsNoSlot() {
        Thread owner = Thread.currentThread();

        RunResult<String> result = oneAtATime(tasks("other").add("flaky", 2).build(), FOREVER, task -> {
                    if (task.equals("flaky")) {
                        throw new IOException();
                    }
                    owner.interrupt();
                    return Step.done();
                })
                .execute();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(result.ending()).isEqualTo(Ending.CANCELLED);
        assertThat(result.done()).containsExactly("other");
        assertThat(events).hasAtLeastOneElementOfType(TaskEvent.Retrying.class);
    }

    @Test
    void theDeadlineInterruptsRunningWorkAndWaitsForIt() {
        AtomicBoolean tidiedUp = new AtomicBoolean();

        RunResult<String> result = oneAtATime(A_THEN_B, Duration.ofMillis(500), _ -> {
                    try {
                        new CountDownLatch(1).await();
                        return Step.done();
                    } finally {
                        tidiedUp.set(true);
                    }
                })
                .execute();

        assertThat(tidiedUp).isTrue();
        assertThat(result.ending()).isEqualTo(Ending.TIMED_OUT);
        assertThat(result.unfinished()).containsExactly("a", "b");
        assertThat(result.slowestChain()).extracting(Timed::task).containsExactly("a");
    }

    @Test
    void aRunCancelledBeforehandStartsNothingAndCannotBeRepeated() {
        Run<String> run = oneAtATime(A_THEN_B, FOREVER, _ -> Step.done());
        run.cancel();

        assertThat(run.execute().ending()).isEqualTo(Ending.CANCELLED);
        assertThat(events).isEmpty();
        assertThatIllegalStateException().isThrownBy(run::execute);
    }

    @Test
    void anErrorFailsItsTaskWithoutARetry() {
        Error error = new StackOverflowError();

        RunResult<String> result = oneAtATime(A_THEN_B, FOREVER, _ -> {
                    throw error;
                })
                .execute();

        assertThat(result.failed()).containsEntry("a", error);
        assertThat(events).containsExactly(new TaskEvent.Started<>("a"), new TaskEvent.Failed<>("a", error));
    }

    @Test
    void theSlowestChainFollowsWhatEndedLastAndLeavesOutMilestones() {
        TaskGraph<String> graph = tasks("late", "gate", "last")
                .add("early", 2)
                .require("early", "gate", "")
                .require("late", "gate", "")
                .require("gate", "last", "")
                .build();

        RunResult<String> result = oneAtATime(graph, FOREVER, _ -> Step.done()).execute();

        assertThat(result.slowestChain()).extracting(Timed::task).containsExactly("late", "last");
        assertThat(events)
                .filteredOn(event -> event.task().equals("gate"))
                .containsExactly(new TaskEvent.Done<>("gate"));
    }
}
