package dev.lading.applier.status;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An immutable view of a ClusterVersion. Whatever is missing or has the wrong type reads as empty. */
public final class ClusterVersion {
    public static final String API_VERSION = "config.openshift.io/v1";
    public static final String PAUSED = "lading.dev/paused";

    private final ObjectNode tree;

    /** Takes the tree over: the caller must not change it afterwards. */
    ClusterVersion(ObjectNode tree) {
        this.tree = tree;
    }

    public static ClusterVersion of(JsonNode object) {
        return new ClusterVersion(object instanceof ObjectNode node ? node.deepCopy() : Json.object());
    }

    /** One that can be created, with a new cluster ID and no status. */
    public static ClusterVersion initial(String name) {
        ObjectNode tree = Json.object().put("apiVersion", API_VERSION).put("kind", Kinds.CLUSTER_VERSION.kind());
        tree.putObject("metadata").put("name", name);
        tree.putObject("spec").put("clusterID", UUID.randomUUID().toString());
        return new ClusterVersion(tree);
    }

    /** A copy of the whole object, which the caller may change. */
    public ObjectNode tree() {
        return tree.deepCopy();
    }

    public String name() {
        return Json.text(tree, "/metadata/name");
    }

    /** The epoch for one that is not stored yet. */
    public Instant created() {
        return Values.timeOrEpoch(tree.path("metadata"), "creationTimestamp");
    }

    public String clusterId() {
        return Json.text(tree, "/spec/clusterID");
    }

    public String channel() {
        return Json.text(tree, "/spec/channel");
    }

    public String upstream() {
        return Json.text(tree, "/spec/upstream");
    }

    /** Empty unless it names a version or an image. */
    public Optional<DesiredUpdate> desiredUpdate() {
        JsonNode node = tree.at("/spec/desiredUpdate");
        return release(node)
                .map(to -> new DesiredUpdate(
                        to.version(), to.image(), node.path("force").booleanValue(false)));
    }

    /** The objects that {@code spec.overrides} takes out of Lading's hands. */
    public Set<ObjectId> unmanaged() {
        return Json.items(tree, "/spec/overrides").stream()
                .filter(override -> override.path("unmanaged").booleanValue(false))
                .map(References::fromJson)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Empty when unset. */
    public String baselineCapabilitySet() {
        return Json.text(tree, "/spec/capabilities/baselineCapabilitySet");
    }

    public Set<String> additionalCapabilities() {
        return Set.copyOf(Json.texts(tree, "/spec/capabilities/additionalEnabledCapabilities"));
    }

    public Set<String> enabledCapabilities() {
        Set<String> enabled = new HashSet<>(Json.texts(tree, "/status/capabilities/enabledCapabilities"));
        condition(CapabilityStatus.EXTRA).map(CapabilityStatus::extraNames).ifPresent(enabled::addAll);
        return Set.copyOf(enabled);
    }

    public boolean paused() {
        String value = Json.annotation(tree, PAUSED);
        return !value.isEmpty() && !value.equalsIgnoreCase("false");
    }

    /** Newest first. */
    public List<HistoryEntry> history() {
        return Json.items(tree, "/status/history").stream()
                .filter(JsonNode::isObject)
                .map(HistoryEntry::fromJson)
                .toList();
    }

    public Optional<HistoryEntry> lastCompleted() {
        return history().stream().filter(HistoryEntry::completed).findFirst();
    }

    /** The release last accepted. */
    public Optional<Release> desired() {
        return release(tree.at("/status/desired"));
    }

    public String versionHash() {
        return Json.text(tree, "/status/versionHash");
    }

    public List<Condition> conditions() {
        return Json.items(tree, "/status/conditions").stream()
                .map(Condition::fromJson)
                .filter(condition -> !condition.type().isEmpty())
                .toList();
    }

    public Optional<Condition> condition(String type) {
        return conditions().stream()
                .filter(condition -> condition.type().equals(type))
                .findFirst();
    }

    /** Always empty under OpenShift's CRD, which prunes the field. */
    public Optional<Progress> progress() {
        return Progress.fromJson(tree.at("/status/progress"));
    }

    /** The highest percentage that the newest attempt has reported, under either CRD. */
    public int percent() {
        if (history().stream().limit(1).anyMatch(HistoryEntry::completed)) {
            return 100;
        }
        return Tally.recordedIn(this).percent();
    }

    private static Optional<Release> release(JsonNode node) {
        return Optional.of(Release.fromJson(node))
                .filter(release ->
                        !release.version().isEmpty() || !release.image().isEmpty());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClusterVersion that && tree.equals(that.tree);
    }

    @Override
    public int hashCode() {
        return tree.hashCode();
    }

    @Override
    public String toString() {
        return tree.toString();
    }
}
