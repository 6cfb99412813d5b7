package dev.lading.applier.operator;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Something that the operator did or saw, beside the events of its rollouts. They come one at a time, from any thread. */
public sealed interface OperatorEvent {
    /** A field that another manager keeps rewriting. */
    record Fight(ObjectId object, String field, String manager) {}

    /** This replica took the Lease, or stands by. */
    record Leading(boolean leading) implements OperatorEvent {}

    record Paused(boolean paused) implements OperatorEvent {}

    /** An edited or deleted object was put back, {@code repairTook} after the change was seen. */
    record Drifted(ObjectId object, Duration repairTook) implements OperatorEvent {}

    /** All that are going on, whenever that changes. */
    record Fights(List<Fight> current) implements OperatorEvent {}

    /** On every change, on a standby too. */
    record VersionSeen(ClusterVersion version) implements OperatorEvent {}

    /** All the ClusterOperators in the cluster, whenever one changes. */
    record OperatorsSeen(List<JsonNode> clusterOperators) implements OperatorEvent {}

    record UpdatesRetrieved(Instant at) implements OperatorEvent {}

    /** A requested release was not accepted. {@code reason} is that of the ReleaseAccepted condition. */
    record Refused(String version, String reason) implements OperatorEvent {}
}
