package dev.lading.sandbox.standin;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Provisions a volume for a claim. The real controller manager then binds the two. */
record ClaimRole(Api api, Map<String, String> defaults) implements Role {
    private static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";

    @Override
    public Duration act(Resource claim) throws IOException, InterruptedException {
        JsonNode spec = claim.json().path("spec");
        String className = claim.text("/spec/storageClassName");
        boolean wantsAnExistingVolume = spec.has("volumeName") || (spec.has("storageClassName") && className.isEmpty());
        if (wantsAnExistingVolume
                || claim.isTerminating()
                || Script.of(claim, defaults).ignored()) {
            return UNTIL_IT_CHANGES;
        }
        if (!className.isEmpty()) {
            var storageClass = new Resource(api.get("/apis/storage.k8s.io/v1/storageclasses/" + className));
            if (storageClass.json().isMissingNode()) {
                return SOON;
            }
            if (storageClass.text("/volumeBindingMode").equals("WaitForFirstConsumer")
                    && !claim.annotations().has(SELECTED_NODE)) {
                return UNTIL_IT_CHANGES;
            }
        }
        Map<String, Object> volume = Map.of(
                "claimRef", Map.of("namespace", claim.namespace(), "name", claim.name(), "uid", claim.uid()),
                "storageClassName", className,
                "accessModes", spec.path("accessModes"),
                "volumeMode", spec.path("volumeMode"),
                "capacity", spec.at("/resources/requests"),
                "csi", Map.of("driver", "sandbox.lading.dev", "volumeHandle", claim.uid()));
        api.create(
                "/api/v1/persistentvolumes", Map.of("metadata", Map.of("name", "pvc-" + claim.uid()), "spec", volume));
        return UNTIL_IT_CHANGES;
    }

    /** Why a Pod's claims keep it from being scheduled. Asking also tells each claim that it has a consumer. */
    static Optional<String> obstacleFor(Resource pod, Api api) throws IOException, InterruptedException {
        for (JsonNode volume : pod.json().at("/spec/volumes")) {
            String name = volume.at("/persistentVolumeClaim/claimName").asString("");
            if (name.isEmpty()) {
                continue;
            }
            String path = pod.neighbour("persistentvolumeclaims", name);
            var claim = new Resource(api.get(path));
            if (claim.json().isMissingNode()) {
                return Optional.of("persistentvolumeclaim \"" + name + "\" not found");
            }
            if (!claim.text("/status/phase").equals("Bound")) {
                if (!claim.annotations().has(SELECTED_NODE)) {
                    api.merge(path, Map.of("metadata", Map.of("annotations", Map.of(SELECTED_NODE, Node.NAME))));
                }
                return Optional.of("pod has unbound immediate PersistentVolumeClaims");
            }
        }
        return Optional.empty();
    }
}
