package dev.lading.payload.lint;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import dev.lading.payload.Selectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A fail-closed webhook that checks its own Pods: once they are all gone, none can be created. */
final class WebhookBlocksItself implements Rule {
    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        if (!Kinds.WEBHOOK_CONFIGURATIONS.contains(manifest.id().groupKind())) {
            return;
        }
        for (Field webhook : Field.root(manifest).items("webhooks")) {
            if (webhook.text("failurePolicy", "Fail").equals("Fail")
                    && webhook.items("matchConditions").isEmpty()
                    && webhook.items("rules").stream().anyMatch(WebhookBlocksItself::checksNewPods)) {
                Backend.in(webhook.get("clientConfig"))
                        .flatMap(backend -> catalog.find(backend.service()))
                        .flatMap(service -> ownPods(webhook, service, catalog))
                        .ifPresent(workload -> report.warning(
                                "webhook-blocks-itself",
                                webhook.path(),
                                "fails closed and checks the Pods of its own " + workload.id()
                                        + ", so they cannot be replaced once all are down",
                                "Exclude them with namespaceSelector or objectSelector"));
            }
        }
    }

    private static Optional<Manifest> ownPods(Field webhook, Manifest service, Catalog catalog) {
        String namespace = service.id().namespace();
        Map<String, String> labels = new HashMap<>(Map.of("kubernetes.io/metadata.name", namespace));
        catalog.find(ObjectId.of(Kinds.NAMESPACE, "", namespace))
                .ifPresent(found -> labels.putAll(Json.textMap(found.tree(), "/metadata/labels")));
        List<Manifest> workloads = catalog.podsOf(service).workloads();
        boolean allBlocked = Selectors.matches(webhook.node().path("namespaceSelector"), labels)
                && workloads.stream()
                        .allMatch(workload ->
                                Selectors.matches(webhook.node().path("objectSelector"), Pods.labels(workload.tree())));
        return allBlocked ? workloads.stream().findFirst() : Optional.empty();
    }

    private static boolean checksNewPods(Field rule) {
        return lists(rule, "/operations", "CREATE")
                && lists(rule, "/apiGroups", "")
                && (lists(rule, "/resources", "pods") || lists(rule, "/resources", "*/*"))
                && !rule.text("scope").equals("Cluster");
    }

    private static boolean lists(Field rule, String pointer, String value) {
        List<String> values = Json.texts(rule.node(), pointer);
        return values.contains(value) || values.contains("*");
    }
}
