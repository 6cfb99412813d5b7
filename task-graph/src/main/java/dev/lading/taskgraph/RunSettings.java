package dev.lading.taskgraph;

import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The limits of a run.
 *
 * @param parallelism the most calls of {@link Work} under way at once
 * @param deadline how long the whole run may take
 * @param retry the policy for each error
 * @param instant which tasks are mere milestones, done without a slot or a call of {@link Work}
 */
public record RunSettings<K>(
        int parallelism, Duration deadline, Function<Throwable, RetryPolicy> retry, Predicate<K> instant) {
    public RunSettings {
        if (parallelism < 1) {
            throw new IllegalArgumentException("parallelism must be at least 1, but is " + parallelism);
        }
    }
}
