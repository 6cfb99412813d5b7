package dev.lading.sandbox;

import dev.lading.sandbox.standin.Script;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a sandbox runs.
 *
 * @param directory where its files go and stay; null for a temporary folder that goes with the sandbox
 * @param standInDefaults values for the {@code sandbox.lading.dev/*} annotations that an object does not set
 */
public record SandboxOptions(
        String kubernetesVersion,
        @Nullable Path directory,
        boolean audit,
        boolean controllerManager,
        boolean standIn,
        Map<String, String> standInDefaults) {

    public static final String DEFAULT_KUBERNETES_VERSION = "1.34";

    public SandboxOptions {
        if (!kubernetesVersion.matches("1\\.\\d{1,3}(\\.\\d{1,3})?")) {
            throw new SandboxException(
                    "A Kubernetes version looks like 1.34 or 1.34.3, not \"" + kubernetesVersion + "\"");
        }
        try {
            Script.parse(standInDefaults);
        } catch (IllegalArgumentException mistyped) {
            throw new SandboxException(String.valueOf(mistyped.getMessage()));
        }
        standInDefaults = Map.copyOf(standInDefaults);
    }

    /** The current Kubernetes, with an audit log, the controller manager and the stand-in. */
    public static SandboxOptions defaults() {
        return new SandboxOptions(DEFAULT_KUBERNETES_VERSION, null, true, true, true, Map.of());
    }

    public SandboxOptions withKubernetesVersion(String version) {
        return new SandboxOptions(version, directory, audit, controllerManager, standIn, standInDefaults);
    }

    public SandboxOptions withDirectory(Path path) {
        return new SandboxOptions(kubernetesVersion, path, audit, controllerManager, standIn, standInDefaults);
    }

    public SandboxOptions withAudit(boolean on) {
        return new SandboxOptions(kubernetesVersion, directory, on, controllerManager, standIn, standInDefaults);
    }

    public SandboxOptions withControllerManager(boolean on) {
        return new SandboxOptions(kubernetesVersion, directory, audit, on, standIn, standInDefaults);
    }

    public SandboxOptions withStandIn(boolean on) {
        return new SandboxOptions(kubernetesVersion, directory, audit, controllerManager, on, standInDefaults);
    }

    /** Treats every Pod and ClusterOperator as if annotated {@code sandbox.lading.dev/<name>: <value>}. */
    public SandboxOptions withStandInDefault(String name, String value) {
        var merged = new HashMap<>(standInDefaults);
        merged.put(name, value);
        return new SandboxOptions(kubernetesVersion, directory, audit, controllerManager, standIn, merged);
    }

    /** How long Pods and ClusterOperators take to turn ready. */
    public SandboxOptions withStandInDelay(Duration delay) {
        return withStandInDefault("delay", delay.toMillis() + "ms");
    }
}
