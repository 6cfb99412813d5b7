package dev.lading.applier.kube;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.KubeVersion;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A cluster as it was when a run began: its API, its version and the kinds that it serves. */
public record Cluster(Api api, Discovery discovery, KubeVersion version, String defaultNamespace) {
    private static final KubeVersion OLDEST = new KubeVersion(1, 21);

    public static Cluster read(Api api, String defaultNamespace) {
        Supplier<Discovery> discovery = Concurrently.start(() -> {
            api.awaitStartedServer();
            return Discovery.read(api);
        });
        String gitVersion = Json.text(api.send(Request.get("/version")), "/gitVersion");
        KubeVersion version = KubeVersion.parse(gitVersion);
        if (version.compareTo(OLDEST) < 0) {
            throw new ApiException(
                    Fault.NO_SERVER,
                    "the cluster runs Kubernetes " + gitVersion
                            + ", but Lading needs server-side apply as in 1.21 or later");
        }
        return new Cluster(api, discovery.get(), version, defaultNamespace);
    }

    public Cluster using(Api other) {
        return new Cluster(other, discovery, version, defaultNamespace);
    }

    /** Empty when the object or its kind is absent. Throws when that is unknown. */
    public Optional<JsonNode> get(ObjectId id) {
        return resource(id.groupKind()).flatMap(resource -> api.find(resource.get(id)));
    }

    /** None when the kind is absent. Throws when that is unknown. */
    public List<JsonNode> list(GroupKind kind, String namespace, String labelSelector, String fieldSelector) {
        return resource(kind)
                .map(resource -> api.list(resource.list(namespace, false)
                        .with("labelSelector", labelSelector)
                        .with("fieldSelector", fieldSelector)))
                .orElse(List.of());
    }

    /** The kind at a version that is served now; empty when there is none. Throws when that is unknown. */
    public Optional<Resource> resource(GroupKind kind) {
        Discovery.Answer answer = discovery.find(kind);
        if (answer instanceof Discovery.Answer.Unknown unknown) {
            throw unknown.why();
        }
        return answer.served();
    }
}
