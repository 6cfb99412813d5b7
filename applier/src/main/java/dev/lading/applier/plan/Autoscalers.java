package dev.lading.applier.plan;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.payload.FieldPath;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.convert.Converter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Which workloads an autoscaler scales, be it one of the payload's or a user's. Each namespace is read once. */
public final class Autoscalers {
    public static final FieldPath REPLICAS = FieldPath.parse("spec.replicas");

    private final Cluster cluster;
    private final Set<ObjectId> byPayload;
    private final Predicate<ObjectId> replaced;
    private final Map<String, Supplier<Set<ObjectId>>> byCluster = new ConcurrentHashMap<>();

    /** An autoscaler that is {@code replaced} counts only as the payload now has it, which may be not at all. */
    Autoscalers(Cluster cluster, Desired desired, Predicate<ObjectId> replaced) {
        this.replaced = replaced;
        this.cluster = cluster;
        this.byPayload = scaledBy(desired.objects().stream()
                .filter(target -> target.id().is(Kinds.HORIZONTAL_POD_AUTOSCALER))
                .map(Target::tree));
    }

    boolean scale(Target target) {
        return !REPLICAS.find(target.tree()).isEmpty()
                && (byPayload.contains(target.id())
                        || byCluster
                                .computeIfAbsent(
                                        target.id().namespace(), namespace -> Concurrently.start(() -> read(namespace)))
                                .get()
                                .contains(target.id()));
    }

    private Set<ObjectId> read(String namespace) {
        return scaledBy(cluster.list(Kinds.HORIZONTAL_POD_AUTOSCALER, namespace, "", "").stream()
                .filter(live -> !replaced.test(ObjectId.of(live))));
    }

    private static Set<ObjectId> scaledBy(Stream<? extends JsonNode> autoscalers) {
        return autoscalers
                .map(autoscaler -> {
                    JsonNode scaled = autoscaler.at("/spec/scaleTargetRef");
                    GroupKind kind =
                            GroupKind.of(scaled.path("apiVersion").stringValue("apps/v1"), Json.text(scaled, "/kind"));
                    return ObjectId.of(
                            Converter.canonical(kind),
                            Json.text(autoscaler, "/metadata/namespace"),
                            Json.text(scaled, "/name"));
                })
                .collect(Collectors.toSet());
    }
}
