package dev.lading.applier.operator;

import dev.lading.applier.kube.Cluster;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.Release;
import dev.lading.taskgraph.TaskGraph;

/** What came of preparing a goal. */
sealed interface Prepared {
    /** {@code record} is what to remember of the starting payload; empty for any other. */
    record Ready(Cluster cluster, Plan plan, TaskGraph<Task> graph, String record) implements Prepared {}

    /** {@code reason} is one of the ReleaseAccepted condition's. */
    record Refusal(Release release, String reason, String message) implements Prepared {}

    /** The requested tag stands for this digest, which is recorded before anything is done with it. */
    record Resolved(String tag, String pinned) implements Prepared {}

    /** The release has had the starting payload, and has moved on. */
    record Outdated(String version) implements Prepared {}
}
