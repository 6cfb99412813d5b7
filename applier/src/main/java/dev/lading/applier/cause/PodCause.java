package dev.lading.applier.cause;

import dev.lading.applier.health.Deletion;
import dev.lading.applier.health.StatusCondition;
import dev.lading.applier.kube.Meta;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Why a Pod is not ready: its status if that tells, else its Events. */
final class PodCause {
    private static final int MAX_PODS_WITH_EVENT_READS = 2;
    private static final Set<String> MOUNT_FAILURES = Set.of("FailedMount", "FailedAttachVolume", "FailedMapVolume");

    private PodCause() {}

    static Optional<String> of(JsonNode pod, Lookup lookup) {
        return ofAny(List.of(pod), lookup);
    }

    /** The cause for one of the Pods, newest first, at a cost that does not grow with their number. */
    static Optional<String> ofAny(List<JsonNode> pods, Lookup lookup) {
        List<JsonNode> unready = pods.stream()
                .filter(PodCause::isUnready)
                .sorted(Comparator.comparing((JsonNode pod) -> Json.text(pod, "/metadata/creationTimestamp"))
                        .reversed()
                        .thenComparing(pod -> Json.text(pod, "/metadata/name")))
                .toList();
        return first(unready.stream().filter(pod -> !Meta.terminating(pod)), pod -> fromStatus(pod, lookup))
                .or(() -> first(unready.stream().limit(MAX_PODS_WITH_EVENT_READS), pod -> fromEvents(pod, lookup)))
                .or(() -> first(unready.stream(), PodCause::heldByFinalizer));
    }

    private static boolean isUnready(JsonNode pod) {
        return Meta.terminating(pod)
                || (!StatusCondition.of(pod, "Ready").isTrue()
                        && !Json.text(pod, "/status/phase").equals("Succeeded"));
    }

    private static Optional<String> first(Stream<JsonNode> pods, Function<JsonNode, Optional<String>> cause) {
        return pods.flatMap(pod -> cause.apply(pod).map(text -> ObjectId.of(Kinds.POD, pod) + ": " + text).stream())
                .findFirst();
    }

    private static Optional<String> fromStatus(JsonNode pod, Lookup lookup) {
        StatusCondition scheduled = StatusCondition.of(pod, "PodScheduled");
        if (scheduled.isFalse()) {
            Optional<String> claim = scheduled.detail().contains("PersistentVolumeClaim")
                    ? ClaimCause.ofPod(pod, lookup)
                    : Optional.empty();
            return Optional.of(claim.map(cause -> "cannot be scheduled: " + cause)
                    .orElseGet(() -> scheduled.explain("cannot be scheduled")));
        }
        // An eviction explains the exit codes of the containers that it killed.
        StatusCondition whole = new StatusCondition(pod.path("status"));
        if (Json.text(pod, "/status/phase").equals("Failed") && !whole.reason().isEmpty()) {
            return Optional.of(whole.explain("has failed (" + whole.reason() + ")"));
        }
        return ContainerCause.of(pod);
    }

    private static Optional<String> fromEvents(JsonNode pod, Lookup lookup) {
        boolean scheduled = !Json.text(pod, "/spec/nodeName").isEmpty();
        boolean started = Json.text(pod, "/status/phase").equals("Running");
        return Events.about(pod, lookup).stream()
                .filter(Events::isWarning)
                .filter(event -> !(scheduled && Events.reason(event).equals("FailedScheduling")))
                .filter(event -> !(started && MOUNT_FAILURES.contains(Events.reason(event))))
                // The kubelet follows a precise mount error with a vague timeout.
                .min(Comparator.comparing(
                        event -> Events.message(event).startsWith("Unable to attach or mount volumes")))
                .map(event -> (MOUNT_FAILURES.contains(Events.reason(event)) ? "cannot mount a volume: " : "")
                        + Events.message(event));
    }

    private static Optional<String> heldByFinalizer(JsonNode pod) {
        return Meta.terminating(pod) && !Json.items(pod, "/metadata/finalizers").isEmpty()
                ? Optional.of(Deletion.describe(pod))
                : Optional.empty();
    }
}
