package dev.lading.taskgraph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task's progress in a run. Only the run's own thread touches it. Times are nanoseconds into the run. */
final class TaskState<K> implements Comparable<TaskState<K>> {
    static final long NEVER = -1;

    final K task;
    final int index;
    final List<TaskState<K>> successors = new ArrayList<>();
    private final long remainingCost;

    int waitingFor;
    long startedAt = NEVER;
    long endedAt = NEVER;
    long wakeAt;

    /** Counts parks and backoffs, so that a late signal for one cannot cut the next one short. */
    int pauses;

    boolean done;

    @Nullable
    Throwable failure;

    @Nullable
    Attempts attempts;

    /** The predecessor that ended last. */
    @Nullable
    TaskState<K> releasedBy;

    TaskState(K task, int index, TaskGraph<K> graph) {
        this.task = task;
        this.index = index;
        this.remainingCost = graph.remainingCost(task);
        this.waitingFor = graph.predecessors(task).size();
    }

    /** The task with the longest chain ahead of it comes first. */
    @Override
    public int compareTo(TaskState<K> other) {
        int byCost = Long.compare(other.remainingCost, remainingCost);
        return byCost != 0 ? byCost : Integer.compare(index, other.index);
    }
}
