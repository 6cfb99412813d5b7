package dev.lading.applier.operator.runtime;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Something that the operator did or saw, beside the events of its rollouts. They come one at a time, from any thread. */
public sealed interface OperatorEvent {
    /** A field that another manager keeps rewriting. */
    public record Fight(ObjectId object, String field, String manager) {}

    /** This replica took the Lease, or stands by. */
    public record Leading(boolean leading) implements OperatorEvent {}

    public record Paused(boolean paused) implements OperatorEvent {}

    /** An edited or deleted object was put back, {@code repairTook} after the change was seen. */
    public record Drifted(ObjectId object, Duration repairTook) implements OperatorEvent {}

    /** All that are going on, whenever that changes. */
    public record Fights(List<Fight> current) implements OperatorEvent {}

    /** On every change, on a standby too. */
    public record VersionSeen(ClusterVersion version) implements OperatorEvent {}

    /** All the ClusterOperators in the cluster, whenever one changes. */
    public record OperatorsSeen(List<JsonNode> clusterOperators) implements OperatorEvent {}

    public record UpdatesRetrieved(Instant at) implements OperatorEvent {}

    /** A requested release was not accepted. {@code reason} is that of the ReleaseAccepted condition. */
    public record Refused(String version, String reason) implements OperatorEvent {
        public static final String RETRIEVE = "RetrievePayload";
        public static final String LOAD = "LoadPayload";
        public static final String VERSION = "VerifyPayloadVersion";
        public static final String PRECONDITIONS = "PreconditionChecks";
        public static final List<String> REASONS = List.of(RETRIEVE, LOAD, VERSION, PRECONDITIONS);
    }
}
