package dev.lading.applier.desired;

import static java.util.Objects.requireNonNull;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Who serves whom: from a webhook, APIService or conversion webhook to its Service, and on to the workloads. */
public final class Backends {
    private record Label(String namespace, String key, String value) {}

    private final Map<ObjectId, JsonNode> objects;
    private final Map<Label, List<ObjectId>> workloadsByLabel = new HashMap<>();

    public Backends(Map<ObjectId, JsonNode> objects) {
        this.objects = objects;
        objects.forEach((id, object) -> {
            if (Kinds.WORKLOADS.contains(id.groupKind())) {
                Pods.labels(object)
                        .forEach((key, value) -> workloadsByLabel
                                .computeIfAbsent(new Label(id.namespace(), key, value), _ -> new ArrayList<>())
                                .add(id));
            }
        });
    }

    /** The Services that the API server calls on behalf of this object. */
    public static List<ObjectId> servicesOf(GroupKind kind, JsonNode object) {
        if (Kinds.WEBHOOK_CONFIGURATIONS.contains(kind)) {
            return Json.items(object, "/webhooks").stream()
                    .flatMap(webhook -> service(webhook.at("/clientConfig/service")).stream())
                    .distinct()
                    .toList();
        }
        if (kind.equals(Kinds.API_SERVICE)) {
            return service(object.at("/spec/service")).stream().toList();
        }
        return kind.equals(Kinds.CRD)
                ? service(object.at("/spec/conversion/webhook/clientConfig/service")).stream()
                        .toList()
                : List.of();
    }

    public static Optional<ObjectId> service(JsonNode reference) {
        return reference.isObject()
                ? Optional.of(
                        ObjectId.of(Kinds.SERVICE, Json.text(reference, "/namespace"), Json.text(reference, "/name")))
                : Optional.empty();
    }

    /** The known workloads whose Pods the Service selects. */
    public List<ObjectId> behind(ObjectId service) {
        Map<String, String> selector =
                Json.textMap(objects.getOrDefault(service, MissingNode.getInstance()), "/spec/selector");
        return selector.entrySet().stream()
                .map(label -> workloadsByLabel.getOrDefault(
                        new Label(service.namespace(), label.getKey(), label.getValue()), List.of()))
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of())
                .stream()
                .filter(workload -> Pods.labels(requireNonNull(objects.get(workload)))
                        .entrySet()
                        .containsAll(selector.entrySet()))
                .toList();
    }
}
