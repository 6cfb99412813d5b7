package dev.lading.taskgraph;

/** What other threads tell the scheduler. */
sealed interface Signal<K> {
    record Returned<K>(TaskState<K> state, Step step) implements Signal<K> {}

    record Threw<K>(TaskState<K> state, Throwable error) implements Signal<K> {}

    record Woken<K>(TaskState<K> state, int pause) implements Signal<K> {}

    /** Only makes the scheduler look whether it was cancelled. */
    record Nudge<K>() implements Signal<K> {}
}
