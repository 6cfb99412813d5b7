package dev.lading.applier.connect;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where to find a cluster: kubectl's {@code --kubeconfig} and {@code --context}, and the environment that supplies
 * KUBECONFIG, HOME, the proxy variables and a Pod's own API server, and that exec plugins run in.
 */
public record ClusterAddress(
        @Nullable Path kubeconfig, @Nullable String context, Map<String, String> environment) {
    public ClusterAddress {
        environment = Map.copyOf(environment);
    }

    /** The cluster that kubectl would use with no flags. */
    public static ClusterAddress defaults() {
        return new ClusterAddress(null, null, System.getenv());
    }

    public static ClusterAddress of(Path kubeconfig) {
        return new ClusterAddress(kubeconfig, null, System.getenv());
    }

    /** Leaves out the environment, which holds secrets. */
    @Override
    public String toString() {
        return "ClusterAddress[kubeconfig=" + kubeconfig + ", context=" + context + "]";
    }
}
