package dev.lading.sandbox.standin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The ConfigMaps and Secrets without which a Pod's containers cannot start. */
final class PodNeeds {
    private static final List<String> IN_EVERY_NAMESPACE = List.of("kube-root-ca.crt", "openshift-service-ca.crt");

    /** The volume is empty where an environment variable is what needs the object. */
    private record Need(String kind, String name, String volume) {
        PodState unmet() {
            String cause = kind + " \"" + name + "\" not found";
            return volume.isEmpty() ? new PodState.CannotConfigure(cause) : new PodState.CannotMount(volume, cause);
        }
    }

    private final Resource pod;
    private final List<Need> needs = new ArrayList<>();

    PodNeeds(Resource pod) {
        this.pod = pod;
        JsonNode spec = pod.json().path("spec");
        var containers = new ArrayList<JsonNode>();
        spec.path("initContainers").forEach(containers::add);
        spec.path("containers").forEach(containers::add);
        // A kubelet sets up only the volumes that some container mounts.
        List<JsonNode> mounted = containers.stream()
                .flatMap(container -> container.path("volumeMounts").valueStream())
                .map(mount -> mount.path("name"))
                .toList();
        for (JsonNode volume : spec.path("volumes")) {
            if (mounted.contains(volume.path("name"))) {
                String name = volume.path("name").asString("");
                add(volume, "", name);
                volume.at("/projected/sources").forEach(source -> add(source, "", name));
            }
        }
        for (JsonNode container : containers) {
            container.path("envFrom").forEach(source -> add(source, "Ref", ""));
            container.path("env").forEach(variable -> add(variable.path("valueFrom"), "KeyRef", ""));
        }
    }

    private void add(JsonNode holder, String fieldSuffix, String volume) {
        for (String kind : List.of("configMap", "secret")) {
            JsonNode reference = holder.path(kind + fieldSuffix);
            String name =
                    reference.path("name").asString(reference.path("secretName").asString(""));
            if (!name.isEmpty()
                    && !IN_EVERY_NAMESPACE.contains(name)
                    && !reference.path("optional").asBoolean(false)) {
                needs.add(new Need(kind.equals("secret") ? "secret" : "configmap", name, volume));
            }
        }
    }

    Optional<PodState> firstUnmet(Api api, boolean secretsToo) throws IOException, InterruptedException {
        for (Need need : needs) {
            if ((secretsToo || !need.kind().equals("secret"))
                    && api.get(pod.neighbour(need.kind() + "s", need.name())).isMissingNode()) {
                return Optional.of(need.unmet());
            }
        }
        return Optional.empty();
    }

    /** The Pod's state if its first Secret were missing; it is given one if it names none. */
    PodState withoutItsSecret() {
        return needs.stream()
                .filter(need -> need.kind().equals("secret"))
                .findFirst()
                .orElse(new Need("secret", "serving-cert", "serving-cert"))
                .unmet();
    }
}
