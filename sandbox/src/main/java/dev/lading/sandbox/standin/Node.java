package dev.lading.sandbox.standin;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.MissingNode;

/** The one Node, which has every usual role and room for everything. */
final class Node {
    static final String NAME = "sandbox";
    static final String ADDRESS = "10.0.0.1";

    private Node() {}

    static Map<String, Object> manifest() {
        var labels = Map.of(
                "kubernetes.io/hostname", NAME,
                "kubernetes.io/os", "linux",
                "kubernetes.io/arch", "amd64",
                "beta.kubernetes.io/os", "linux",
                "node-role.kubernetes.io/control-plane", "",
                "node-role.kubernetes.io/master", "",
                "node-role.kubernetes.io/worker", "");
        var ready = new Resource(MissingNode.getInstance())
                .newCondition("Ready", true, "KubeletReady", "The sandbox's stand-in plays this node");
        var status = Map.of(
                "capacity", Map.of("cpu", "1000", "memory", "1000Gi", "pods", "10000"),
                "addresses", List.of(Map.of("type", "InternalIP", "address", ADDRESS)),
                "conditions", List.of(ready));
        return Map.of("metadata", Map.of("name", NAME, "labels", labels), "status", status);
    }
}
