package dev.lading.applier.operator.records;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.operator.runtime.Watches;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows the ClusterVersion and the ClusterOperators, on a leader and a standby alike. */
public final class ClusterWatcher implements AutoCloseable {
    private static final Resource OPERATORS =
            new Resource(ClusterVersion.API_VERSION, Kinds.CLUSTER_OPERATOR.kind(), "clusteroperators", false);

    private final Api api;
    private final Reporter reporter;
    private final Wakeup wakeup;
    private final List<Informer> informers;
    private volatile @Nullable ClusterVersion last;
    private volatile List<String> objections = List.of();

    public ClusterWatcher(Api api, String release, Reporter reporter, Wakeup wakeup) {
        this.api = api;
        this.reporter = reporter;
        this.wakeup = wakeup;
        this.informers = List.of(
                Watches.start(
                        api,
                        Watches.named(Resource.CLUSTER_VERSIONS, ClusterVersionStore.id(release), false),
                        new Versions()),
                Watches.start(api, Informer.Scope.labelled(OPERATORS, "", false), new Operators()));
    }

    /** The ClusterVersion as the watch last showed it, even if it has been deleted since. */
    Optional<ClusterVersion> lastVersion() {
        return Optional.ofNullable(last);
    }

    /** Changes whenever an operator's Upgradeable condition does. */
    public List<String> objections() {
        return objections;
    }

    @Override
    public void close() {
        informers.forEach(Informer::close);
    }

    private final class Versions implements Informer.Listener {
        private String resourceVersion = "";

        @Override
        public void seen(ObjectId id, JsonNode object) {
            if (Meta.resourceVersion(object).equals(resourceVersion)) {
                return;
            }
            ClusterVersion before = last;
            last = ClusterVersion.of(object);
            wakeup.signal();
            ClusterVersion version = ClusterVersionStore.withStoredProgress(api, object);
            resourceVersion = Meta.resourceVersion(object);
            reporter.emit(new OperatorEvent.VersionSeen(version));
            if (before == null || before.paused() != version.paused()) {
                reporter.emit(new OperatorEvent.Paused(version.paused()));
            }
        }

        @Override
        public void gone(ObjectId id, @Nullable JsonNode object) {
            wakeup.signal();
        }
    }

    private final class Operators implements Informer.Listener {
        private final Map<ObjectId, JsonNode> all = new TreeMap<>();
        private boolean complete;

        @Override
        public void seen(ObjectId id, JsonNode object) {
            // The related objects and managed fields are most of its size.
            ObjectNode slim = OPERATORS.blank(id);
            slim.withObjectProperty("metadata")
                    .set(
                            "labels",
                            object.at("/metadata/labels").isObject() ? object.at("/metadata/labels") : Json.object());
            for (String field : List.of("conditions", "versions")) {
                slim.withObjectProperty("status").putArray(field).addAll(Json.items(object, "/status/" + field));
            }
            if (!slim.equals(all.put(id, slim)) && complete) {
                announce();
            }
        }

        @Override
        public void gone(ObjectId id, @Nullable JsonNode object) {
            all.remove(id);
            announce();
        }

        @Override
        public void listed(Set<ObjectId> ids) {
            if (!complete) {
                complete = true;
                announce();
            }
        }

        private void announce() {
            reporter.emit(new OperatorEvent.OperatorsSeen(List.copyOf(all.values())));
            List<String> now = all.values().stream()
                    .flatMap(operator -> Json.items(operator, "/status/conditions").stream())
                    .filter(condition -> Json.text(condition, "/type").equals("Upgradeable")
                            && Json.text(condition, "/status").equals(Condition.FALSE))
                    .map(JsonNode::toString)
                    .toList();
            if (!now.equals(objections)) {
                objections = now;
                wakeup.signal();
            }
        }
    }
}
