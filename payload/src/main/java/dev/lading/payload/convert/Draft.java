package dev.lading.payload.convert;

import dev.lading.payload.Finding;
import dev.lading.payload.Manifest;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** A copy of a manifest that is being converted, and what there is to say about it. */
final class Draft {
    private final Manifest original;
    private final ObjectNode tree;
    private final Set<Finding> findings = new LinkedHashSet<>();

    Draft(Manifest original) {
        this.original = original;
        this.tree = original.expanded();
        // The server ignores a manifest's status, but would still check its old fields against the new version.
        tree.remove("status");
    }

    ObjectNode tree() {
        return tree;
    }

    ObjectNode spec() {
        return Trees.child(tree, "spec");
    }

    void refuse(String field, String message, String fix) {
        findings.add(Finding.error("unconvertible-api", original.place(), field, message, fix));
    }

    /** Reports that the converted object lets through something that the original did not. */
    void loosened(String field, String message, String fix) {
        findings.add(Finding.warning("loosened-validation", original.place(), field, message, fix));
    }

    /** Reports any other change that the author should know of. */
    void adjusted(String field, String message, String fix) {
        findings.add(Finding.warning("adjusted-in-conversion", original.place(), field, message, fix));
    }

    Conversion finish(String apiVersion) {
        if (findings.stream().anyMatch(Finding::blocks)) {
            return new Conversion(
                    original, null, findings.stream().filter(Finding::blocks).toList());
        }
        tree.put("apiVersion", apiVersion);
        return new Conversion(new Manifest(original.place(), tree), original.apiVersion(), List.copyOf(findings));
    }
}
