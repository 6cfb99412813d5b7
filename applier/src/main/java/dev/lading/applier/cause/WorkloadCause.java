package dev.lading.applier.cause;

import dev.lading.applier.health.Generations;
import dev.lading.applier.health.StatusCondition;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Follows a workload to the Pods of its current generation, or to the reason that it has none. */
final class WorkloadCause {
    private static final String REVISION = "deployment.kubernetes.io/revision";

    private WorkloadCause() {}

    static Optional<String> of(GroupKind kind, JsonNode live, Lookup lookup) {
        if (!kind.equals(Kinds.JOB) && !Generations.isObserved(live)) {
            return Optional.empty();
        }
        if (kind.equals(Kinds.DEPLOYMENT)) {
            return owned(Kinds.REPLICA_SET, live, lookup).stream()
                    .max(Comparator.comparingLong(set -> set.path("metadata")
                            .path("annotations")
                            .path(REVISION)
                            .asLong(0)))
                    .map(current -> ofReplicaSet(current, lookup))
                    .orElseGet(() -> Optional.of(StatusCondition.of(live, "Progressing"))
                            .filter(StatusCondition::isFalse)
                            .map(StatusCondition::detail));
        }
        if (kind.equals(Kinds.REPLICA_SET) || kind.equals(Kinds.REPLICATION_CONTROLLER)) {
            return ofReplicaSet(live, lookup);
        }
        List<JsonNode> pods = owned(Kinds.POD, live, lookup);
        Predicate<JsonNode> current = pod -> isCurrent(kind, live, pod);
        return PodCause.ofAny(pods.stream().filter(current).toList(), lookup)
                .or(() -> refusedCreation(live, lookup))
                // A StatefulSet does not move on while a Pod of the last revision is unready.
                .or(() -> kind.equals(Kinds.STATEFUL_SET)
                        ? PodCause.ofAny(pods.stream().filter(current.negate()).toList(), lookup)
                                .map(cause -> "the previous revision's " + cause)
                        : Optional.empty());
    }

    private static Optional<String> ofReplicaSet(JsonNode set, Lookup lookup) {
        StatusCondition failure = StatusCondition.of(set, "ReplicaFailure");
        return failure.isTrue()
                ? Optional.of(cannotCreate(failure.detail(), lookup))
                : PodCause.ofAny(owned(Kinds.POD, set, lookup), lookup);
    }

    /** Only ReplicaSets have a condition for this. A later success makes the Event old news. */
    private static Optional<String> refusedCreation(JsonNode live, Lookup lookup) {
        return Events.about(live, lookup).stream()
                .filter(event -> Events.reason(event).equals("FailedCreate")
                        || Events.reason(event).equals("SuccessfulCreate"))
                .findFirst()
                .filter(Events::isWarning)
                .map(event -> cannotCreate(Events.message(event), lookup));
    }

    private static String cannotCreate(String refusal, Lookup lookup) {
        // Each attempt generates another Pod name, which would make one cause look like many.
        String steady = refusal.replaceFirst("^(Error creating: )?(pods \"[^\"]*\" is forbidden: )?", "");
        return "cannot create Pods: "
                + ServiceCause.ofUnreachableWebhook(refusal, lookup).orElse(steady);
    }

    private static boolean isCurrent(GroupKind kind, JsonNode live, JsonNode pod) {
        if (kind.equals(Kinds.STATEFUL_SET)) {
            return Json.label(pod, "controller-revision-hash").equals(Json.text(live, "/status/updateRevision"));
        }
        return !kind.equals(Kinds.DAEMON_SET)
                || Json.label(pod, "pod-template-generation")
                        .equals(Json.annotation(live, "deprecated.daemonset.template.generation"));
    }

    private static List<JsonNode> owned(GroupKind kind, JsonNode owner, Lookup lookup) {
        JsonNode selector = owner.at("/spec/selector");
        // A ReplicationController's is a plain map of labels.
        String query = selector.valueStream().allMatch(JsonNode::isString)
                ? LabelQuery.ofMap(selector)
                : LabelQuery.of(selector);
        if (query.isEmpty()) {
            return List.of();
        }
        String uid = Json.text(owner, "/metadata/uid");
        return lookup.list(kind, Json.text(owner, "/metadata/namespace"), query, "").stream()
                .filter(child -> Json.items(child, "/metadata/ownerReferences").stream()
                        .anyMatch(reference -> Json.text(reference, "/uid").equals(uid)))
                .toList();
    }
}
