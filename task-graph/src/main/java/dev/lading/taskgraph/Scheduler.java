package dev.lading.taskgraph;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The one owner of a run's state. Other threads reach it only through the inbox. */
final class Scheduler<K> {
    private final Work<K> work;
    private final RunSettings<K> settings;
    private final Consumer<TaskEvent<K>> listener;
    private final BlockingQueue<Signal<K>> inbox;
    private final BooleanSupplier cancelled;
    private final Ledger<K> ledger;
    private final long origin = System.nanoTime();

    private final Queue<TaskState<K>> milestones = new ArrayDeque<>();
    private final Queue<TaskState<K>> ready = new PriorityQueue<>();
    private final NavigableSet<TaskState<K>> paused = new TreeSet<>(
            Comparator.<TaskState<K>>comparingLong(state -> state.wakeAt).thenComparingInt(state -> state.index));
    private int running;
    private boolean anyFailed;

    Scheduler(
            TaskGraph<K> graph,
            Work<K> work,
            RunSettings<K> settings,
            Consumer<TaskEvent<K>> listener,
            BlockingQueue<Signal<K>> inbox,
            BooleanSupplier cancelled) {
        this.ledger = new Ledger<>(graph);
        this.work = work;
        this.settings = settings;
        this.listener = listener;
        this.inbox = inbox;
        this.cancelled = cancelled;
    }

    RunResult<K> run() {
        ledger.states().stream().filter(state -> state.waitingFor == 0).forEach(this::release);
        Ending ending;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            try {
                ending = schedule(threads);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                ending = Ending.CANCELLED;
            } finally {
                threads.shutdownNow();
            }
        }
        // Work that finished while the run was stopping still counts; an error by then may be the interrupt's doing.
        for (Signal<K> signal : inbox) {
            if (signal instanceof Signal.Returned<K>(TaskState<K> state, Step.Done _)) {
                complete(state);
            }
        }
        return ledger.result(cancelled.getAsBoolean() ? Ending.CANCELLED : ending, now());
    }

    private Ending schedule(ExecutorService threads) throws InterruptedException {
        long deadline = nanos(settings.deadline());
        while (!cancelled.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
            if (!milestones.isEmpty()) {
                complete(milestones.remove());
            } else if (running == 0 && ready.isEmpty() && paused.isEmpty()) {
                return anyFailed ? Ending.FAILED : Ending.SUCCEEDED;
            } else if (now() >= deadline) {
                return Ending.TIMED_OUT;
            } else if (!paused.isEmpty() && paused.first().wakeAt <= now()) {
                ready.add(paused.removeFirst());
            } else if (inbox.isEmpty() && running < settings.parallelism() && !ready.isEmpty()) {
                start(ready.remove(), threads);
            } else {
                long until = paused.isEmpty() ? deadline : Math.min(deadline, paused.first().wakeAt);
                Signal<K> signal = inbox.poll(until - now(), NANOSECONDS);
                if (signal != null) {
                    receive(signal);
                }
            }
        }
        return Ending.CANCELLED;
    }

    private void start(TaskState<K> state, ExecutorService threads) {
        if (state.startedAt == TaskState.NEVER) {
            state.startedAt = now();
        }
        running++;
        listener.accept(new TaskEvent.Started<>(state.task));
        threads.execute(() -> {
            try {
                inbox.add(new Signal.Returned<>(state, Objects.requireNonNull(work.run(state.task), "no step")));
            } catch (Throwable error) {
                inbox.add(new Signal.Threw<>(state, error));
            }
        });
    }

    private void receive(Signal<K> signal) {
        switch (signal) {
            case Signal.Returned<K>(TaskState<K> state, Step step) -> {
                running--;
                switch (step) {
                    case Step.Done _ -> complete(state);
                    case Step.Park park -> park(state, park);
                }
            }
            case Signal.Threw<K>(TaskState<K> state, Throwable error) -> {
                running--;
                retryOrFail(state, error);
            }
            case Signal.Woken<K>(TaskState<K> state, int pause) -> {
                if (pause == state.pauses && paused.remove(state)) {
                    ready.add(state);
                }
            }
            case Signal.Nudge<K> _ -> {}
        }
    }

    private void complete(TaskState<K> state) {
        state.done = true;
        state.endedAt = now();
        listener.accept(new TaskEvent.Done<>(state.task));
        for (TaskState<K> successor : state.successors) {
            if (--successor.waitingFor == 0) {
                successor.releasedBy = state;
                release(successor);
            }
        }
    }

    private void release(TaskState<K> state) {
        (settings.instant().test(state.task) ? milestones : ready).add(state);
    }

    private void park(TaskState<K> state, Step.Park park) {
        pause(state, park.recheck());
        Signal<K> woken = new Signal.Woken<>(state, state.pauses);
        park.wake().whenComplete((_, _) -> inbox.add(woken));
        listener.accept(new TaskEvent.Parked<>(state.task));
    }

    private void retryOrFail(TaskState<K> state, Throwable error) {
        if (state.attempts == null) {
            state.attempts = new Attempts(settings.retry());
        }
        Duration delay = state.attempts.delayAfter(error).orElse(null);
        if (delay != null) {
            pause(state, delay);
            listener.accept(new TaskEvent.Retrying<>(state.task, error, state.attempts.failures(), delay));
        } else {
            anyFailed = true;
            state.failure = error;
            state.endedAt = now();
            listener.accept(new TaskEvent.Failed<>(state.task, error));
        }
    }

    private void pause(TaskState<K> state, Duration time) {
        state.pauses++;
        state.wakeAt = now() + nanos(time);
        paused.add(state);
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    /** Leaves room to add the time so far, even to a duration that stands for "forever". */
    private static long nanos(Duration time) {
        return Math.clamp(NANOSECONDS.convert(time), 0, Long.MAX_VALUE / 2);
    }
}
