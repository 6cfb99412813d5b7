package dev.lading.taskgraph;

import java.time.Duration;

/** What happened to a task. A milestone only ever gets {@link Done}. */
public sealed interface TaskEvent<K> {
    K task();

    /** The task took a slot: at first, and again after each park or backoff. */
    record Started<K>(K task) implements TaskEvent<K> {}

    record Parked<K>(K task) implements TaskEvent<K> {}

    /** The task failed for the {@code attempt}-th time, and runs again after the delay. */
    record Retrying<K>(K task, Throwable error, int attempt, Duration delay) implements TaskEvent<K> {}

    record Done<K>(K task) implements TaskEvent<K> {}

    record Failed<K>(K task, Throwable error) implements TaskEvent<K> {}
}
