package dev.lading.applier.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Sha256;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Clears the way for a CRD that drops versions: every instance is stored in the new storage version and has its
 * ownership entries moved off the old ones, and only then is the list of stored versions trimmed.
 */
public final class CrdMigration {
    private static final int STORAGE_HASH_BYTES = 8;

    /**
     * An instance that is missed becomes unreadable, and nothing shows how one is stored. A server that is starting can
     * deny that one exists, and discovery can announce a storage version before it is used, so a second pass follows.
     */
    private static final int PASSES = 2;

    private final Cluster cluster;
    private final Api api;
    private final ObjectId id;
    private final Crd wanted;

    CrdMigration(Cluster cluster, Target target) {
        this.cluster = cluster;
        this.api = cluster.api();
        this.id = target.id();
        this.wanted = new Crd(target.tree());
    }

    /** The live versions that the manifest no longer has. */
    public static List<String> dropped(Crd live, Crd wanted) {
        return live.versions().stream()
                .filter(version -> !wanted.versions().contains(version))
                .toList();
    }

    /** Instances can only be moved to a version that the live CRD serves. */
    public static boolean isNeeded(Crd live, Crd wanted) {
        return !dropped(live, wanted).isEmpty() && live.servedVersions().contains(wanted.storageVersion());
    }

    void run() {
        Optional<JsonNode> found = api.find(Resource.CRDS.get(id));
        if (found.isEmpty() || !isNeeded(new Crd(found.get()), wanted)) {
            return;
        }
        Crd live = new Crd(found.get());
        if (!live.storageVersion().equals(wanted.storageVersion())) {
            switchStorage(live);
        }
        Resource instances = live.resource(wanted.storageVersion());
        awaitStorage(instances);
        Set<String> removed =
                dropped(live, wanted).stream().map(live::apiVersion).collect(Collectors.toSet());
        for (int pass = 0; pass < PASSES; pass++) {
            api.pages(
                    instances.list("", true),
                    () -> {},
                    page -> Concurrently.forEach(page, instance -> rewrite(instances, instance, removed)));
        }

        ObjectNode trimmed = (ObjectNode) api.send(Resource.CRDS.get(id));
        if (new Crd(trimmed).storageVersion().equals(wanted.storageVersion())) {
            trimmed.withObjectProperty("status").putArray("storedVersions").add(wanted.storageVersion());
            api.send(Resource.CRDS.replaceStatus(id, trimmed).metadataOnly(true));
        }
    }

    private void switchStorage(Crd live) {
        ObjectNode switched = (ObjectNode) live.tree().deepCopy();
        Json.items(switched, "/spec/versions")
                .forEach(version -> ((ObjectNode) version)
                        .put("storage", Json.text(version, "/name").equals(wanted.storageVersion())));
        api.send(Resource.CRDS.replace(id, switched).metadataOnly(true));
    }

    /** A rewrite before the server has taken the switch in would store the old version again. */
    private void awaitStorage(Resource instances) {
        byte[] digest = Sha256.of((instances.apiVersion() + "/" + instances.kind()).getBytes(UTF_8));
        String expected = Base64.getEncoder().encodeToString(Arrays.copyOf(digest, STORAGE_HASH_BYTES));
        if (!(cluster.discovery().refresh(instances.apiVersion(), instances.kind())
                        instanceof Discovery.Answer.Served served)
                || !(served.storageHash().isEmpty() || served.storageHash().equals(expected))) {
            throw new Blocked(
                    "MigratingStorage",
                    "the server does not store " + instances.kind() + " as " + instances.apiVersion() + " yet");
        }
    }

    /** Any write stores the object anew, even one that changes nothing. */
    private void rewrite(Resource instances, JsonNode listed, Set<String> removed) {
        ObjectId instance = ObjectId.of(instances.groupKind(), listed);
        Api patient = api.withPatience(Duration.ofSeconds(30));
        Optional<JsonNode> current = Optional.of(listed);
        while (current.isPresent()) {
            JsonNode live = current.get();
            Request request = ManagedFields.retarget(live, removed, instances.apiVersion())
                    .map(fields -> Ownership.patch(instances, instance, live, fields))
                    .orElseGet(() -> instances.merge(instance, Json.object()));
            try {
                patient.send(request.metadataOnly(true));
                return;
            } catch (ApiException e) {
                if (e.lacksObject()) {
                    return;
                }
                if (!e.is(Fault.CONFLICT)) {
                    throw e.withMessage("cannot migrate " + instance + ": " + e.message());
                }
                current = patient.find(instances.get(instance).metadataOnly(true));
            }
        }
    }
}
