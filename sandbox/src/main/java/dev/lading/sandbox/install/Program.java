package dev.lading.sandbox.install;

import java.util.List;

/**
 * Something to install.
 *
 * @param name also its folder in the cache
 * @param version such as 1.34 or 1.34.3, for the parts of Kubernetes; empty where any will do
 * @param executables the files that make it up
 * @param condaPackages conda match specifications
 */
public record Program(String name, String version, List<String> executables, List<String> condaPackages) {
    private static final String KUBECTL_VERSION = "1.34";

    public static Program controlPlane(String version) {
        return new Program(
                "kubernetes-" + version,
                version,
                List.of("kube-apiserver", "kube-controller-manager", "etcd"),
                List.of("kubernetes-server=" + version, "etcd"));
    }

    public static Program tool(String name) {
        String condaPackage = switch (name) {
            case "kubectl" -> "kubernetes-client=" + KUBECTL_VERSION;
            case "oc" -> "openshift-cli";
            case "helm" -> "kubernetes-helm";
            case "cosign", "crane" -> name;
            default ->
                throw new IllegalArgumentException(
                        "No way to install " + name + " is known; try kubectl, oc, helm, cosign or crane");
        };
        return new Program(name, name.equals("kubectl") ? KUBECTL_VERSION : "", List.of(name), List.of(condaPackage));
    }
}
