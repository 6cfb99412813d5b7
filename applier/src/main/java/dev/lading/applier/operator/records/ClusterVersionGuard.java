package dev.lading.applier.operator.records;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.OwnCrds;
import dev.lading.payload.Json;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The leader's ClusterVersion. It remembers what Lading last recorded, and puts that back if it is deleted or damaged. */
public final class ClusterVersionGuard {
    /** What stands for a ClusterVersion that does not exist yet. */
    public static final ClusterVersion NONE = ClusterVersion.of(Json.object());

    /** The parts of the status that cannot be worked out again. */
    private static final List<String> RECORDS = List.of("history", "desired", "versionHash", "capabilities");

    private final Api api;
    private final String release;
    private final Reporter reporter;
    private final ClusterWatcher watcher;
    private volatile ClusterVersion recorded = NONE;
    private ClusterVersion current = NONE;
    private boolean trustsNextRead = true;

    public ClusterVersionGuard(Api api, String release, Reporter reporter, ClusterWatcher watcher) {
        this.api = api;
        this.release = release;
        this.reporter = reporter;
        this.watcher = watcher;
    }

    /** While a rollout runs, it is the one that changes the records, so only their loss counts as damage. */
    public ClusterVersion read(boolean rolling) {
        Optional<ClusterVersion> found = ClusterVersionStore.read(api, release);
        if (found.isEmpty() && current.equals(NONE) && recorded.equals(NONE)) {
            return NONE;
        }
        current = found.orElseGet(this::recreate);
        boolean trusted = rolling || trustsNextRead || recorded.history().isEmpty();
        if (trusted && !current.history().isEmpty()) {
            recorded = current;
        } else if (!recorded.history().isEmpty() && !restored(current).equals(current)) {
            update(this::restored);
            reporter.milestone(true, "StateRestored", "the status of the ClusterVersion was changed, and is put back");
        }
        trustsNextRead = rolling;
        return current;
    }

    /** From a rollout's threads. */
    public void written(ClusterVersion version) {
        if (!version.history().isEmpty()) {
            recorded = version;
        }
    }

    /** A rollout has begun, and may have written by the next read. */
    public void expectChanges() {
        trustsNextRead = true;
    }

    /** Makes a ClusterVersion for requests to be written to, with Lading's CRDs if the cluster has none. */
    public void create() {
        current = created(null);
    }

    public boolean isServed() {
        return api.find(Resource.CLUSTER_VERSIONS.list("", true)).isPresent();
    }

    public void update(UnaryOperator<ClusterVersion> transition) {
        current = new ClusterVersionStore(api, release, current).update(transition);
        if (!trustsNextRead && restored(current).equals(current)) {
            written(current);
        }
    }

    public void patch(ObjectNode mergePatch) {
        current = new ClusterVersionStore(api, release, current).patch(mergePatch);
    }

    /** Does nothing if the object has changed since {@code seen}, lest it erase what came with a newer request. */
    public void patchIfUnchanged(ClusterVersion seen, ObjectNode mergePatch) {
        mergePatch.withObjectProperty("metadata").put("resourceVersion", Meta.resourceVersion(seen.tree()));
        api.sendUnless(Fault.CONFLICT, Resource.CLUSTER_VERSIONS.merge(ClusterVersionStore.id(release), mergePatch));
    }

    private ClusterVersion recreate() {
        ObjectNode memory = watcher.lastVersion()
                .orElse(current.equals(NONE) ? recorded : current)
                .tree();
        if (!recorded.history().isEmpty()) {
            memory.set("status", recorded.tree().path("status"));
        }
        ClusterVersion created = created(ClusterVersion.of(memory));
        reporter.milestone(true, "StateRestored", "the ClusterVersion was deleted, and is put back");
        return created;
    }

    private ClusterVersion created(@Nullable ClusterVersion memory) {
        try {
            return new ClusterVersionStore(api, release, memory).refresh();
        } catch (ApiException e) {
            if (!e.is(Fault.NOT_FOUND)) {
                throw e;
            }
        }
        OwnCrds.all()
                .forEach(crd -> api.sendUnless(
                        Fault.CONFLICT,
                        Resource.CRDS
                                .apply(crd.id(), Meta.onlyIfAbsent(crd.expanded()))
                                .metadataOnly(true)));
        Backoff.until(Duration.ofSeconds(10), this::isServed);
        return new ClusterVersionStore(api, release, memory).refresh();
    }

    private ClusterVersion restored(ClusterVersion version) {
        ObjectNode tree = version.tree();
        JsonNode memory = recorded.tree().path("status");
        if (version.history().isEmpty() && memory.isObject()) {
            return ClusterVersion.of(tree.set("status", memory));
        }
        RECORDS.stream()
                .filter(memory::has)
                .forEach(field -> tree.withObjectProperty("status").set(field, memory.path(field)));
        return ClusterVersion.of(tree);
    }
}
