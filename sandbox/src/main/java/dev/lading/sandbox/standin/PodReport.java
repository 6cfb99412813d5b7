package dev.lading.sandbox.standin;

import dev.lading.sandbox.standin.PodState.CannotConfigure;
import dev.lading.sandbox.standin.PodState.CannotMount;
import dev.lading.sandbox.standin.PodState.CannotPull;
import dev.lading.sandbox.standin.PodState.CrashLooping;
import dev.lading.sandbox.standin.PodState.Creating;
import dev.lading.sandbox.standin.PodState.Exited;
import dev.lading.sandbox.standin.PodState.Running;
import dev.lading.sandbox.standin.PodState.Unschedulable;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The status and Events that Kubernetes' own components would write for a Pod in some state. */
record PodReport(Resource pod, PodState state) {
    private static final int RESTARTS_IN_A_CRASH_LOOP = 3;

    /** A patch for the Pod's status. */
    Map<String, Object> status() {
        if (state instanceof Unschedulable(String message)) {
            return Map.of("conditions", List.of(pod.newCondition("PodScheduled", false, "Unschedulable", message)));
        }
        int hash = pod.uid().hashCode();
        String address = "10.%d.%d.%d".formatted(128 + (hash >> 16 & 127), hash >> 8 & 255, hash & 255);
        return Map.of(
                "phase", phase(),
                "startTime", pod.json().at("/status/startTime").asString(Resource.now()),
                "hostIP", Node.ADDRESS,
                "podIP", address,
                "podIPs", List.of(Map.of("ip", address)),
                "conditions",
                        List.of(
                                pod.newCondition("Initialized", isInitialized(), "", ""),
                                readiness("ContainersReady"),
                                readiness("Ready")),
                "initContainerStatuses",
                        containers("initContainers").stream()
                                .map(this::initStatus)
                                .toList(),
                "containerStatuses",
                        containers("containers").stream()
                                .map(this::containerStatus)
                                .toList());
    }

    List<Map<String, Object>> warnings() {
        JsonNode container = containers("containers").getFirst();
        return switch (state) {
            case Unschedulable(String message) -> List.of(warning("default-scheduler", "FailedScheduling", message));
            case CannotMount(String volume, String cause) ->
                List.of(warning(
                        "kubelet", "FailedMount", "MountVolume.SetUp failed for volume \"" + volume + "\" : " + cause));
            case CannotConfigure(String cause) -> List.of(warning("kubelet", "Failed", "Error: " + cause));
            case CannotPull(String cause) ->
                List.of(
                        warning("kubelet", "Failed", "Failed to pull image \"" + image(container) + "\": " + cause),
                        warning("kubelet", "Failed", "Error: ImagePullBackOff"));
            case CrashLooping _ ->
                List.of(warning(
                        "kubelet",
                        "BackOff",
                        "Back-off restarting failed container " + name(container) + " in pod " + podKey()));
            case Creating _, Running _, Exited _ -> List.of();
        };
    }

    private String phase() {
        return switch (state) {
            case Running _, CrashLooping _ -> "Running";
            case Exited exited -> exited.exitCode() == 0 ? "Succeeded" : "Failed";
            // A Pod that has run does not go back to Pending.
            default -> pod.text("/status/phase");
        };
    }

    private Map<String, String> readiness(String type) {
        List<String> names =
                containers("containers").stream().map(PodReport::name).toList();
        return switch (state) {
            case Running _ -> pod.newCondition(type, true, "", "");
            case Exited exited ->
                pod.newCondition(type, false, exited.exitCode() == 0 ? "PodCompleted" : "PodFailed", "");
            default ->
                pod.newCondition(
                        type,
                        false,
                        "ContainersNotReady",
                        "containers with unready status: [" + String.join(" ", names) + "]");
        };
    }

    private boolean isInitialized() {
        return containers("initContainers").isEmpty() || !(state instanceof Creating || state instanceof CannotMount);
    }

    private ObjectNode initStatus(JsonNode container) {
        if (!isInitialized()) {
            return entry(container, false, waiting("PodInitializing", ""));
        }
        boolean sidecar = container.path("restartPolicy").asString("").equals("Always");
        return sidecar && !(state instanceof Exited)
                ? entry(container, true, running())
                : entry(container, true, terminated(0, ""));
    }

    private ObjectNode containerStatus(JsonNode container) {
        return switch (state) {
            case Running _ -> entry(container, true, running());
            case Exited(int exitCode, String message) -> entry(container, false, terminated(exitCode, message));
            case CannotConfigure(String cause) -> entry(container, false, waiting("CreateContainerConfigError", cause));
            case CannotPull(String cause) ->
                entry(
                        container,
                        false,
                        waiting(
                                "ImagePullBackOff",
                                "Back-off pulling image \"" + image(container) + "\": ErrImagePull: " + cause));
            case CrashLooping(int exitCode, String message) -> {
                String backOff = "back-off 40s restarting failed container=" + name(container) + " pod=" + podKey();
                yield entry(container, false, waiting("CrashLoopBackOff", backOff))
                        .put("restartCount", RESTARTS_IN_A_CRASH_LOOP)
                        .putPOJO("lastState", terminated(exitCode, message));
            }
            case Unschedulable _, Creating _, CannotMount _ ->
                entry(container, false, waiting(isInitialized() ? "ContainerCreating" : "PodInitializing", ""));
        };
    }

    private static ObjectNode entry(JsonNode container, boolean ready, Map<String, Object> state) {
        return JsonMapper.shared()
                .createObjectNode()
                .put("name", name(container))
                .put("image", image(container))
                .put("imageID", "")
                .put("ready", ready)
                .put("started", state.containsKey("running"))
                .put("restartCount", 0)
                .putPOJO("state", state);
    }

    private static Map<String, Object> running() {
        return Map.of("running", Map.of("startedAt", Resource.now()));
    }

    private static Map<String, Object> waiting(String reason, String message) {
        return Map.of("waiting", Map.of("reason", reason, "message", message));
    }

    private static Map<String, Object> terminated(int exitCode, String message) {
        String reason = exitCode == 0 ? "Completed" : "Error";
        String now = Resource.now();
        return Map.of(
                "terminated",
                Map.of(
                        "exitCode",
                        exitCode,
                        "reason",
                        reason,
                        "message",
                        message,
                        "startedAt",
                        now,
                        "finishedAt",
                        now));
    }

    private Map<String, Object> warning(String component, String reason, String message) {
        var subject = Map.of(
                "apiVersion", "v1", "kind", "Pod", "namespace", pod.namespace(), "name", pod.name(), "uid", pod.uid());
        return Map.of(
                "metadata",
                Map.of("generateName", pod.name() + "-"),
                "involvedObject",
                subject,
                "type",
                "Warning",
                "reason",
                reason,
                "message",
                message,
                "source",
                Map.of("component", component),
                "count",
                1,
                "firstTimestamp",
                Resource.now(),
                "lastTimestamp",
                Resource.now());
    }

    private List<JsonNode> containers(String field) {
        return pod.json().path("spec").path(field).valueStream().toList();
    }

    private String podKey() {
        return pod.name() + "_" + pod.namespace() + "(" + pod.uid() + ")";
    }

    private static String name(JsonNode container) {
        return container.path("name").asString("");
    }

    private static String image(JsonNode container) {
        return container.path("image").asString("");
    }
}
