package dev.lading.taskgraph;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * One pass through a graph. A task starts once its predecessors are done, the one with the dearest chain ahead first.
 * A failure blocks only the tasks downstream of it.
 */
public final class Run<K> {
    private final TaskGraph<K> graph;
    private final Work<K> work;
    private final RunSettings<K> settings;
    private final Consumer<TaskEvent<K>> listener;
    private final BlockingQueue<Signal<K>> inbox = new LinkedBlockingQueue<>();
    private final AtomicBoolean executed = new AtomicBoolean();
    private volatile boolean cancelled;

    private Run(TaskGraph<K> graph, Work<K> work, RunSettings<K> settings, Consumer<TaskEvent<K>> listener) {
        this.graph = graph;
        this.work = work;
        this.settings = settings;
        this.listener = listener;
    }

    /** The listener is called on the executing thread, and hears that a task is done before any successor starts. */
    public static <K> Run<K> of(
            TaskGraph<K> graph, Work<K> work, RunSettings<K> settings, Consumer<TaskEvent<K>> listener) {
        return new Run<>(graph, work, settings, listener);
    }

    /**
     * Runs the graph, once. However this returns or throws, no call of {@link Work} is still under way. An interrupt
     * cancels the run and stays set.
     */
    public RunResult<K> execute() {
        if (executed.getAndSet(true)) {
            throw new IllegalStateException("a run executes only once");
        }
        return new Scheduler<>(graph, work, settings, listener, inbox, () -> cancelled).run();
    }

    /** Asks the run to stop, from any thread and at any time, without waiting for it. */
    public void cancel() {
        cancelled = true;
        inbox.add(new Signal.Nudge<>());
    }
}
