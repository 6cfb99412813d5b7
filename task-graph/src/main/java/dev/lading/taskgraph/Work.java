package dev.lading.taskgraph;

/** What to do for a task. Called on a virtual thread, never twice at once for one task, and must obey interruption. */
@FunctionalInterface
public interface Work<K> {
    Step run(K task) throws Exception;
}
