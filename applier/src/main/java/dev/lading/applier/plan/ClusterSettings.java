package dev.lading.applier.plan;

import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Choices;
import dev.lading.applier.options.Options;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.state.Remembered;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Payload;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads what a payload's selection and conversion depend on. */
public final class ClusterSettings {
    private static final ObjectId FEATURE_GATE = new ObjectId("config.openshift.io", "FeatureGate", "", "cluster");
    private static final ObjectId PROXY = new ObjectId("config.openshift.io", "Proxy", "", "cluster");

    private ClusterSettings() {}

    public static Surroundings read(Cluster cluster, Installed installed, Payload payload, Options options) {
        Supplier<Choices> gates = Concurrently.start(() -> featureGates(cluster, installed));
        cluster.discovery()
                .prefetch(payload.manifests().stream().map(Manifest::apiVersion).toList());
        Remembered settings = installed.remembered().overriddenBy(options);
        Map<ObjectId, JsonNode> once = new ConcurrentHashMap<>();
        return new Surroundings(
                (apiVersion, kind) ->
                        !(cluster.discovery().find(apiVersion, kind) instanceof Discovery.Answer.Unserved),
                // A kind that nobody serves yet is most likely namespaced; if not, its namespace is dropped on arrival.
                manifest -> cluster.discovery()
                        .find(manifest.id().groupKind())
                        .served()
                        .map(Resource::namespaced)
                        .or(() -> Optional.of(true)),
                settings.namespace().isEmpty() ? cluster.defaultNamespace() : settings.namespace(),
                options.choices().orElse(gates.get()).orElse(settings.choices()).profile(),
                installed.version().map(ClusterVersion::enabledCapabilities).orElse(Set.of()),
                installed.inventory().current().stream().map(Entry::id).collect(Collectors.toSet()),
                () -> once.computeIfAbsent(PROXY, id -> cluster.get(id).orElseGet(Json::object)));
    }

    private static Choices featureGates(Cluster cluster, Installed installed) {
        JsonNode gate = Live.read(() -> cluster.get(FEATURE_GATE)).found().orElseGet(Json::object);
        String running = installed.latest().map(HistoryEntry::version).orElse("");
        Set<String> enabled = Json.items(gate, "/status/featureGates").stream()
                .filter(gates -> Json.text(gates, "/version").equals(running))
                .flatMap(gates -> Json.items(gates, "/enabled").stream())
                .map(one -> Json.text(one, "/name"))
                .collect(Collectors.toSet());
        try {
            return new Choices("", "", Json.text(gate, "/spec/featureSet"), enabled, "", Set.of());
        } catch (IllegalArgumentException e) {
            throw new RefusedException(FEATURE_GATE + " is invalid: " + e.getMessage());
        }
    }
}
