package dev.lading.applier.preflight;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Fault;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What else goes when an object is deleted. */
public final class Casualties {
    private static final List<GroupKind> WORTH_NAMING = List.of(
            Kinds.PERSISTENT_VOLUME_CLAIM,
            Kinds.SECRET,
            Kinds.STATEFUL_SET,
            Kinds.DEPLOYMENT,
            Kinds.POD,
            Kinds.SERVICE,
            Kinds.CONFIG_MAP);
    private static final int PAGE = 500;
    private static final int NAMED = 3;

    private Casualties() {}

    /** One clause, such as "with it go 3 Widget (a/b, a/c, a/d)"; empty when it takes nothing along. */
    public static Optional<String> of(ObjectId id, Cluster cluster) {
        try {
            return cluster.get(id).flatMap(live -> of(id, live, cluster));
        } catch (ApiException e) {
            if (e.fault().passing() && !e.is(Fault.WEBHOOK_DOWN)) {
                throw e;
            }
            return Optional.of("what goes with it could not be read: " + e.message());
        }
    }

    private static Optional<String> of(ObjectId id, JsonNode live, Cluster cluster) {
        if (id.is(Kinds.CRD)) {
            return count(new Crd(live).kind(), "", cluster).map(instances -> "with it go " + instances);
        }
        if (id.is(Kinds.NAMESPACE)) {
            List<String> content = Concurrently.map(WORTH_NAMING, kind -> count(kind, id.name(), cluster)).stream()
                    .flatMap(Optional::stream)
                    .toList();
            return Optional.of("with it goes everything in it"
                    + (content.isEmpty() ? "" : ", including " + String.join("; ", content)));
        }
        String volume = Json.text(live, "/spec/volumeName");
        if (id.is(Kinds.PERSISTENT_VOLUME_CLAIM) && !volume.isEmpty()) {
            return cluster.get(ObjectId.of(Kinds.PERSISTENT_VOLUME, "", volume))
                    .filter(found -> Json.text(found, "/spec/persistentVolumeReclaimPolicy")
                            .equals("Delete"))
                    .map(_ -> "with it go the volume " + volume + " and its data");
        }
        return id.is(Kinds.STATEFUL_SET)
                        && Json.text(live, "/spec/persistentVolumeClaimRetentionPolicy/whenDeleted")
                                .equals("Delete")
                ? Optional.of("with it go its Pods' claims and their data")
                : Optional.empty();
    }

    private static Optional<String> count(GroupKind kind, String namespace, Cluster cluster) {
        return cluster.resource(kind).flatMap(resource -> {
            JsonNode page = cluster.api().send(resource.list(namespace, true).with("limit", String.valueOf(PAGE)));
            List<JsonNode> items = Api.items(page);
            String names = items.stream()
                    .limit(NAMED)
                    .map(item -> ObjectId.of(kind, item)
                            .toString()
                            .substring(kind.kind().length() + 1))
                    .collect(Collectors.joining(", "));
            String number = (Json.text(page, "/metadata/continue").isEmpty() ? "" : "over ") + items.size();
            return items.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            number + " " + kind.kind() + " (" + names + (items.size() > NAMED ? ", …" : "") + ")");
        });
    }
}
