package dev.lading.applier.cause;

import dev.lading.applier.health.StatusCondition;
import dev.lading.payload.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What a Pod's container statuses say, which takes no further request. */
final class ContainerCause {
    private static final Set<String> PULL_FAILURES =
            Set.of("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "ImageInspectError");
    private static final Set<String> ORDINARY_WAITS = Set.of("", "ContainerCreating", "PodInitializing");

    private ContainerCause() {}

    static Optional<String> of(JsonNode pod) {
        return Stream.concat(
                        Json.items(pod, "/status/initContainerStatuses").stream()
                                .flatMap(status -> of("init container", status).stream()),
                        Json.items(pod, "/status/containerStatuses").stream()
                                .flatMap(status -> of("container", status).stream()))
                .findFirst();
    }

    private static Optional<String> of(String role, JsonNode status) {
        if (status.path("ready").booleanValue(false)) {
            return Optional.empty();
        }
        return trouble(status).map(trouble -> role + " " + Json.text(status, "/name") + " " + trouble);
    }

    private static Optional<String> trouble(JsonNode status) {
        StatusCondition waiting = new StatusCondition(status.at("/state/waiting"));
        JsonNode ended = status.at("/state/terminated");
        JsonNode endedBefore = status.at("/lastState/terminated");
        if (PULL_FAILURES.contains(waiting.reason())) {
            return Optional.of(waiting.explain("cannot pull image " + Json.text(status, "/image")));
        }
        if (waiting.reason().equals("CrashLoopBackOff")) {
            return Optional.of(
                    endedBefore.isObject()
                            ? "is in a crash loop, last " + exit(endedBefore)
                            : waiting.explain("is in a crash loop"));
        }
        if (!ORDINARY_WAITS.contains(waiting.reason())) {
            return Optional.of(waiting.explain("cannot start"));
        }
        if (ended.isObject()) {
            return failed(ended) ? Optional.of("ended with " + exit(ended)) : Optional.empty();
        }
        return failed(endedBefore)
                ? Optional.of("is not ready after a restart, last " + exit(endedBefore))
                : Optional.empty();
    }

    private static boolean failed(JsonNode terminated) {
        return terminated.path("exitCode").asInt(0) != 0;
    }

    private static String exit(JsonNode terminated) {
        String reason = Json.text(terminated, "/reason");
        // The message can be the tail of a log, whose last line says most.
        List<String> lines = Json.text(terminated, "/message").strip().lines().toList();
        return "exit code " + terminated.path("exitCode").asInt(0)
                + (reason.isEmpty() || reason.equals("Error") ? "" : " (" + reason + ")")
                + (lines.isEmpty() ? "" : ": " + lines.getLast());
    }
}
