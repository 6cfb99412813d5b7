package dev.lading.payload.lint;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.Pods;
import dev.lading.payload.Selectors;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A workload that would not own the Pods it makes. */
final class SelectorMissesTemplate implements Rule {
    private static final Set<GroupKind> NEED_SELECTOR =
            Set.of(Kinds.DEPLOYMENT, Kinds.DAEMON_SET, Kinds.STATEFUL_SET, Kinds.REPLICA_SET);
    private static final String RULE = "selector";

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        boolean needed = NEED_SELECTOR.contains(manifest.id().groupKind());
        boolean flat = manifest.id().is(Kinds.REPLICATION_CONTROLLER);
        JsonNode written = manifest.tree().at("/spec/selector");
        // A manifest without a template sets some fields of a workload that something else made.
        if (!(needed || flat) || !manifest.tree().at("/spec/template/metadata").isObject()) {
            return;
        }
        JsonNode selector = flat ? Json.object().set("matchLabels", written) : written;
        if (needed
                && selector.path("matchLabels").isEmpty()
                && selector.path("matchExpressions").isEmpty()) {
            report.error(
                    RULE,
                    "spec.selector",
                    "selects nothing",
                    "Set spec.selector.matchLabels to labels of the template");
        } else if (!Selectors.matches(selector, Pods.labels(manifest.tree()))) {
            report.error(
                    RULE,
                    "spec.selector",
                    "does not match spec.template.metadata.labels",
                    "Give the template every label that the selector asks for");
        }
    }
}
