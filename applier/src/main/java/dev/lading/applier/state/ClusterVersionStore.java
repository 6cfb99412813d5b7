package dev.lading.applier.state;

import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Progress;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes one ClusterVersion. OpenShift's CRD prunes {@code status.progress}, so under it the progress is kept
 * in a ConfigMap, and readers see the same object under either CRD.
 */
public final class ClusterVersionStore {
    private static final int ATTEMPTS = 10;
    private static final Resource RESOURCE = Resource.CLUSTER_VERSIONS;

    private final Api api;
    private final ObjectId id;
    private @Nullable ClusterVersion last;

    /** {@code last} is the object as it was last read, if it exists. */
    public ClusterVersionStore(Api api, String release, @Nullable ClusterVersion last) {
        this.api = api;
        this.id = id(release);
        this.last = last;
    }

    public static ObjectId id(String release) {
        return RESOURCE.id("", release);
    }

    public static ObjectId progressId(String release) {
        return Resource.CONFIG_MAPS.id(Home.NAMESPACE, release + ".progress");
    }

    public static Optional<ClusterVersion> read(Api api, String release) {
        return api.find(RESOURCE.get(id(release))).map(found -> withStoredProgress(api, found));
    }

    public static void delete(Api api, String release) {
        api.deleteIfPresent(Resource.CONFIG_MAPS, progressId(release));
        api.find(RESOURCE.get(id(release)).metadataOnly(true)).ifPresent(live -> {
            // The cluster-version-operator makes its ClusterVersion the owner of everything, Namespaces included.
            boolean inherited =
                    ManagedFields.fingerprint(live, Resource.MANAGER).isEmpty();
            api.find(
                    inherited
                            ? RESOURCE.deleteAlone(id(release), Meta.uid(live))
                            : RESOURCE.delete(id(release), Meta.uid(live)));
        });
    }

    /** The live object with its progress, wherever that is kept. */
    public static ClusterVersion withStoredProgress(Api api, JsonNode live) {
        ClusterVersion version = ClusterVersion.of(live);
        if (version.progress().isPresent() || version.history().isEmpty()) {
            return version;
        }
        try {
            JsonNode progress = Json.MAPPER.readTree(
                    api.sendUnless(Fault.NOT_FOUND, Resource.CONFIG_MAPS.get(progressId(version.name())))
                            .map(found -> Json.text(found, "/data/progress"))
                            .orElse(""));
            boolean ofThisAttempt = Progress.fromJson(progress)
                    .filter(found ->
                            found.started().equals(version.history().getFirst().started()))
                    .isPresent();
            return ofThisAttempt ? withProgress(version, progress) : version;
        } catch (JacksonException e) {
            return version;
        } catch (ApiException e) {
            // The conditions say the same in words, for a reader who may not read ConfigMaps.
            if (e.is(Fault.FORBIDDEN)) {
                return version;
            }
            throw e;
        }
    }

    /**
     * Writes the status that {@code transition} gives, unless that is the one it has. It may be called again, on a
     * newer object. One that was deleted is put back with its spec and history.
     */
    public synchronized ClusterVersion update(UnaryOperator<ClusterVersion> transition) {
        return persistently(current -> {
            ClusterVersion next = transition.apply(current);
            return next.equals(current) ? current : writeStatus(next);
        });
    }

    /** Merges a patch into its spec or metadata. */
    public synchronized ClusterVersion patch(ObjectNode mergePatch) {
        return persistently(current -> withProgress(
                ClusterVersion.of(api.send(RESOURCE.merge(id, mergePatch))),
                current.tree().at("/status/progress")));
    }

    /** Reads the object again, so that the next transition is judged against what others have made of it. */
    public synchronized ClusterVersion refresh() {
        ClusterVersion now = read(api, id.name()).orElseGet(this::create);
        last = now;
        return now;
    }

    private ClusterVersion persistently(UnaryOperator<ClusterVersion> write) {
        for (int attempt = 1; ; attempt++) {
            try {
                ClusterVersion known = last;
                last = write.apply(attempt > 1 ? refresh() : known != null ? known : create());
                return last;
            } catch (ApiException e) {
                if (attempt == ATTEMPTS || !(e.is(Fault.CONFLICT) || e.is(Fault.NOT_FOUND))) {
                    throw e;
                }
                Backoff.pause(Duration.ofMillis(5L * attempt * attempt));
            }
        }
    }

    /** By apply, because the server delays a plain create by 2 s while a CRD is new. */
    private ClusterVersion create() {
        ClusterVersion before = last;
        ObjectNode old = (before != null ? before : ClusterVersion.initial(id.name())).tree();
        ObjectNode fresh = RESOURCE.blank(id).set("spec", old.path("spec"));
        if (old.at("/metadata/annotations").isObject()) {
            fresh.withObjectProperty("metadata").set("annotations", old.at("/metadata/annotations"));
        }
        ObjectNode created = (ObjectNode) api.send(RESOURCE.apply(id, Meta.onlyIfAbsent(fresh)));
        return old.path("status").isEmpty()
                ? ClusterVersion.of(created)
                : writeStatus(ClusterVersion.of(created.set("status", old.path("status"))));
    }

    private ClusterVersion writeStatus(ClusterVersion next) {
        ObjectNode tree = next.tree();
        ClusterVersion stored =
                ClusterVersion.of(api.send(RESOURCE.replaceStatus(id, tree).with("fieldValidation", "Ignore")));
        JsonNode progress = tree.at("/status/progress");
        if (stored.progress().isPresent() || progress.isMissingNode()) {
            return stored;
        }
        ObjectNode configMap = Resource.CONFIG_MAPS.blank(progressId(id.name()));
        configMap.putObject("data").put("progress", Json.MAPPER.writeValueAsString(progress));
        api.send(Resource.CONFIG_MAPS.apply(progressId(id.name()), configMap).metadataOnly(true));
        return withProgress(stored, progress);
    }

    private static ClusterVersion withProgress(ClusterVersion version, JsonNode progress) {
        if (progress.isMissingNode() || version.progress().isPresent()) {
            return version;
        }
        ObjectNode tree = version.tree();
        tree.withObjectProperty("status").set("progress", progress);
        return ClusterVersion.of(tree);
    }
}
