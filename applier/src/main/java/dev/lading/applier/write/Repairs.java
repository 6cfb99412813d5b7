package dev.lading.applier.write;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Narrow merge patches for the known cases in which what is live makes a correct manifest invalid. */
public final class Repairs {
    private static final Map<String, String> STRATEGIES_WITHOUT_ROLLING =
            Map.of("/spec/strategy", "Recreate", "/spec/updateStrategy", "OnDelete");

    private Repairs() {}

    /** {@code live} must be whole. */
    public static Optional<ObjectNode> patchFor(GroupKind kind, JsonNode desired, JsonNode live, ApiException refusal) {
        if (!refusal.is(Fault.INVALID)) {
            return Optional.empty();
        }
        ObjectNode patch = Json.object();
        if (Kinds.WORKLOADS.contains(kind)) {
            dropDefaultedRollingUpdate(desired, live, patch);
        } else if (kind.equals(Kinds.CRD)) {
            dropConversionWebhook(desired, live, refusal, patch);
        } else if (kind.equals(Kinds.SERVICE)) {
            dropMovedPorts(desired, live, refusal, patch);
        } else if (Target.isCustom(kind)) {
            emptyMaps(desired, live, refusal, patch);
        }
        return patch.isEmpty() ? Optional.empty() : Optional.of(patch);
    }

    /** The server defaulted the block, so no apply can remove it, and it must go in the same write as the type. */
    private static void dropDefaultedRollingUpdate(JsonNode desired, JsonNode live, ObjectNode patch) {
        STRATEGIES_WITHOUT_ROLLING.forEach((pointer, type) -> {
            if (Json.text(desired, pointer + "/type").equals(type)
                    && !desired.at(pointer).hasNonNull("rollingUpdate")
                    && live.at(pointer).has("rollingUpdate")) {
                patch.withObject(pointer).put("type", type).putNull("rollingUpdate");
            }
        });
    }

    /** An injected CA bundle outlives the webhook that it was for. */
    private static void dropConversionWebhook(JsonNode desired, JsonNode live, ApiException refusal, ObjectNode patch) {
        if (!new Crd(desired).convertsByWebhook()
                && new Crd(live).convertsByWebhook()
                && concerns(refusal, "spec.conversion")) {
            patch.withObject("/spec/conversion").put("strategy", "None").putNull("webhook");
        }
    }

    /** Ports are keyed by number, so one that was renumbered by hand comes back as a second port of the same name. */
    private static void dropMovedPorts(JsonNode desired, JsonNode live, ApiException refusal, ObjectNode patch) {
        Map<String, JsonNode> wanted = new HashMap<>();
        Json.items(desired, "/spec/ports").forEach(port -> wanted.put(Json.text(port, "/name"), port.path("port")));
        List<JsonNode> ports = Json.items(live, "/spec/ports");
        Predicate<JsonNode> moved = port ->
                wanted.getOrDefault(Json.text(port, "/name"), port.path("port")).asInt(0)
                        != port.path("port").asInt(0);
        if (concerns(refusal, "spec.ports") && ports.stream().anyMatch(moved)) {
            ArrayNode mended = patch.withArray("/spec/ports");
            ports.forEach(port -> mended.add(
                    moved.test(port)
                            ? ((ObjectNode) port.deepCopy()).set("port", wanted.get(Json.text(port, "/name")))
                            : port));
        }
    }

    /** Removing a map's last key by apply leaves null where the manifest has an empty map. */
    private static void emptyMaps(JsonNode desired, JsonNode live, ApiException refusal, ObjectNode patch) {
        for (ApiException.Cause cause : refusal.causes()) {
            String pointer = "/" + cause.field().replace('.', '/');
            if (cause.message().contains("must be of type object: \"null\"")
                    && desired.at(pointer).isObject()
                    && desired.at(pointer).isEmpty()) {
                live.at(pointer)
                        .propertyNames()
                        .forEach(key -> patch.withObject(pointer).putNull(key));
            }
        }
    }

    private static boolean concerns(ApiException refusal, String field) {
        return refusal.causes().stream().anyMatch(cause -> cause.field().startsWith(field));
    }
}
