package dev.lading.applier.write;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Clears the way for a CRD that drops versions: every instance is stored in the new storage version and has its
 * ownership entries moved off the old ones, and only then is the list of stored versions trimmed.
 */
public final class CrdMigration {
    /** The second is for what others wrote meanwhile, through a server that had not switched yet. */
    private static final int PASSES = 2;

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Api api;
    private final ObjectId id;
    private final Crd wanted;
    private final StorageSwitch storage;

    CrdMigration(Api api, Target target) {
        this.api = api;
        this.id = target.id();
        this.wanted = new Crd(target.tree());
        this.storage = new StorageSwitch(wanted.storageVersion());
    }

    void run() {
        Crd live = new Crd(api.send(Resource.CRDS.get(id)));
        if (!live.mustMigrateTo(wanted)) {
            return;
        }
        ObjectNode switched = storage.applyTo(live.tree());
        if (!switched.equals(live.tree())) {
            api.send(Resource.CRDS.replace(id, switched).metadataOnly(true));
        }
        Resource instances = live.resource(wanted.storageVersion());
        storage.send(api, instances.list("", false).with("limit", "1"));
        Set<String> removed =
                live.droppedBy(wanted).stream().map(live::apiVersion).collect(Collectors.toSet());
        for (int pass = 0; pass < PASSES; pass++) {
            api.pages(
                    instances.list("", true),
                    () -> {},
                    page -> Concurrently.forEach(page, instance -> rewrite(instances, instance, removed)));
        }
        trimStoredVersions();
    }

    private void trimStoredVersions() {
        ObjectNode crd = (ObjectNode) api.send(Resource.CRDS.get(id));
        if (!new Crd(crd).storageVersion().equals(wanted.storageVersion())) {
            throw storage.notInEffect();
        }
        crd.withObjectProperty("status").putArray("storedVersions").add(wanted.storageVersion());
        api.send(Resource.CRDS.replaceStatus(id, crd).metadataOnly(true));
    }

    /** An instance that is missed becomes unreadable, so only a 404 that names it counts as its being gone. */
    private void rewrite(Resource instances, JsonNode listed, Set<String> removed) {
        ObjectId instance = ObjectId.of(instances.groupKind(), listed);
        Api patient = api.withPatience(PATIENCE);
        for (boolean first = true; ; first = false) {
            try {
                JsonNode live =
                        first ? listed : patient.send(instances.get(instance).metadataOnly(true));
                // Any write stores the object anew, even one that changes nothing.
                storage.send(
                        patient,
                        ManagedFields.retarget(live, removed, instances.apiVersion())
                                .map(fields -> Ownership.patch(instances, instance, live, fields))
                                .orElseGet(() -> instances.merge(instance, Json.object())));
                return;
            } catch (ApiException e) {
                if (e.lacksObject()) {
                    return;
                }
                if (!e.is(Fault.CONFLICT)) {
                    throw e.withMessage("cannot migrate " + instance + ": " + e.message());
                }
            }
        }
    }
}
