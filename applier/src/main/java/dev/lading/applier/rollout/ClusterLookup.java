package dev.lading.applier.rollout;

import dev.lading.applier.cause.Lookup;
import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** The reads of one round of diagnosis. Each is made once, and one that fails finds nothing. */
public final class ClusterLookup implements Lookup {
    /** A cause is found among the first few Pods or Events, however many there are. */
    private static final String LIMIT = "200";

    private final Cluster cluster;
    private final Map<String, Supplier<Optional<JsonNode>>> replies = new ConcurrentHashMap<>();

    public ClusterLookup(Cluster cluster) {
        this.cluster = cluster.using(cluster.api().once());
    }

    @Override
    public List<JsonNode> list(GroupKind kind, String namespace, String labelSelector, String fieldSelector) {
        return read(
                        kind,
                        resource -> resource.list(namespace, false)
                                .with("labelSelector", labelSelector)
                                .with("fieldSelector", fieldSelector)
                                .with("limit", LIMIT))
                .map(Api::items)
                .orElse(List.of());
    }

    @Override
    public Optional<JsonNode> get(ObjectId id) {
        return id.name().isEmpty()
                ? Optional.empty()
                : read(id.groupKind(), resource -> resource.get(id).metadataOnly(id.is(Kinds.SECRET)));
    }

    private Optional<JsonNode> read(GroupKind kind, Function<Resource, Request> asking) {
        try {
            return cluster.resource(kind)
                    .map(asking)
                    .flatMap(request -> replies.computeIfAbsent(
                                    request.toString(),
                                    _ -> Concurrently.start(() -> cluster.api().find(request)))
                            .get());
        } catch (ApiException | ConnectionException e) {
            return Optional.empty();
        }
    }
}
