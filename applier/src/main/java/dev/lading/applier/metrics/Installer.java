package dev.lading.applier.metrics;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Resource;
import java.util.Optional;

/** What made the cluster, as OpenShift's installer records it. Every field is empty on another cluster. */
record Installer(String type, String version, String invoker) {
    private static final String MISSING = "<missing>";

    static Installer read(Api api, String namespace) {
        return find(api, namespace, "openshift-install", "openshift-install")
                .or(() -> find(api, namespace, "openshift-install-manifests", "other"))
                .orElse(new Installer("", "", ""));
    }

    private static Optional<Installer> find(Api api, String namespace, String configMap, String type) {
        return api.find(Resource.CONFIG_MAPS.get(Resource.CONFIG_MAPS.id(namespace, configMap)))
                .map(found -> new Installer(
                        type,
                        found.at("/data/version").stringValue(MISSING),
                        found.at("/data/invoker").stringValue(MISSING)));
    }
}
