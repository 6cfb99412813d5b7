package dev.lading.sandbox.install;

import java.util.List;

/**
 * Something to install.
 *
 * @param name also its folder in the cache
 * @param executables the files that make it up
 * @param condaPackages conda match specifications
 */
public record Program(String name, List<String> executables, List<String> condaPackages) {

    public static Program controlPlane(String version) {
        return new Program(
                "kubernetes-" + version,
                List.of("kube-apiserver", "kube-controller-manager", "etcd"),
                List.of("kubernetes-server=" + version, "etcd"));
    }

    public static Program tool(String name) {
        String condaPackage = switch (name) {
            case "kubectl" -> "kubernetes-client=1.34";
            case "oc" -> "openshift-cli";
            case "helm" -> "kubernetes-helm";
            case "cosign", "crane" -> name;
            default ->
                throw new IllegalArgumentException(
                        "No way to install " + name + " is known; try kubectl, oc, helm, cosign or crane");
        };
        return new Program(name, List.of(name), List.of(condaPackage));
    }
}
