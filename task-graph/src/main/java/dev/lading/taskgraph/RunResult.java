package dev.lading.taskgraph;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a run ended. Every task is in exactly one of done, failed and unfinished.
 *
 * @param unfinished tasks that a failure blocked, or that were waiting or interrupted when the run stopped
 * @param slowestChain the task that ended last, preceded by the one it waited for longest, and so on; no milestones
 */
public record RunResult<K>(
        Ending ending, Set<K> done, Map<K, Throwable> failed, Set<K> unfinished, List<Timed<K>> slowestChain) {}
