package dev.lading.applier.order;

import dev.lading.applier.desired.Backends;
import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Target;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import dev.lading.payload.Selectors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A backend is applied before the server is told to call it, and answers before the objects that cause the calls. */
final class WebhookOrder {
    private final Sketch sketch;
    private final Providers providers;
    private final Backends backends;
    private final List<Target> callers;

    /** Where the backends live. One may need another, as for its certificate. */
    private final Set<String> servingNamespaces;

    private WebhookOrder(Sketch sketch, Providers providers) {
        this.sketch = sketch;
        this.providers = providers;
        Map<ObjectId, JsonNode> trees = new LinkedHashMap<>();
        sketch.wanted().forEach(target -> trees.put(target.id(), target.tree()));
        this.backends = new Backends(trees);
        this.callers = sketch.wanted().stream()
                .filter(target -> Kinds.WEBHOOK_CONFIGURATIONS.contains(target.kind())
                        || target.id().is(Kinds.API_SERVICE))
                .toList();
        this.servingNamespaces = callers.stream()
                .flatMap(caller -> Backends.servicesOf(caller.kind(), caller.tree()).stream())
                .map(ObjectId::namespace)
                .collect(Collectors.toSet());
    }

    static void prefer(Sketch sketch, Providers providers) {
        WebhookOrder order = new WebhookOrder(sketch, providers);

        sketch.setting().converters().forEach(order::migrationFirst);
        order.callers.forEach(order::backendFirst);
        order.callers.forEach(caller -> Json.items(caller.tree(), "/webhooks").stream()
                .filter(webhook -> !Json.text(webhook, "/failurePolicy").equals("Ignore"))
                .forEach(webhook -> order.checkedObjectsLast(caller, webhook)));
        sketch.wanted().forEach(order::conversionFirst);
    }

    /** The backend of a release that drops a version can no longer convert from it. */
    private void migrationFirst(ObjectId crd, List<ObjectId> converters) {
        sketch.find(crd)
                .ifPresent(migrating -> converters.stream()
                        .flatMap(id -> sketch.find(id).stream())
                        .forEach(backend ->
                                sketch.preferApplied(migrating, backend, "the migration needs the old backend")));
    }

    /** Applied, not ready: many a backend gets its certificate through the configuration that calls it. */
    private void backendFirst(Target caller) {
        for (ObjectId service : Backends.servicesOf(caller.kind(), caller.tree())) {
            Stream.concat(sketch.find(service).stream(), workloads(service).stream())
                    .forEach(backend -> sketch.preferApplied(backend, caller, "its backend"));
        }
    }

    private void checkedObjectsLast(Target configuration, JsonNode webhook) {
        Optional<ObjectId> service = Backends.service(webhook.at("/clientConfig/service"));
        List<Target> serving = service.map(this::workloads).orElse(List.of());
        List<JsonNode> rules = Json.items(webhook, "/rules").stream()
                .filter(rule -> Stream.of("CREATE", "UPDATE").anyMatch(verb -> names(rule, "/operations", verb)))
                .toList();
        // A Pod that is created too early goes without its sidecar for good, and counts as ready.
        boolean changesPods = configuration.id().is(Kinds.MUTATING_WEBHOOKS)
                && webhook.path("matchConditions").isEmpty()
                && rules.stream()
                        .anyMatch(rule -> names(rule, "/operations", "CREATE") && matches(rule, "", () -> "pods"));
        for (Target target : sketch.wanted()) {
            if (Kinds.WEBHOOK_CONFIGURATIONS.contains(target.kind())
                    || sketch.isLater(configuration, target)
                    || providers.isStatusHome(target)) {
                continue;
            }
            List<JsonNode> matching = rules.stream()
                    .filter(rule -> matches(rule, target.id().group(), () -> plural(target)))
                    .toList();
            boolean checked =
                    !matching.isEmpty() && isSelected(webhook, target, Json.textMap(target.tree(), "/metadata/labels"));
            if (!checked && !(changesPods && hasSelectedPods(webhook, target))) {
                continue;
            }
            boolean named = checked
                    && matching.stream()
                            .anyMatch(rule -> Json.texts(rule, "/apiGroups")
                                    .contains(target.id().group()));
            boolean servesAnother =
                    !checked && servingNamespaces.contains(target.id().namespace());
            if (servesAnother
                    || service.filter(found -> mayNeed(found, target, named)).isPresent()) {
                sketch.preferApplied(target, configuration, "the webhook's backend may need it");
            } else {
                sketch.preferApplied(configuration, target, "a webhook checks it");
                serving.forEach(backend -> sketch.preferDone(backend, target, "a webhook checks it"));
            }
        }
    }

    private void conversionFirst(Target instance) {
        providers.crdOf(instance).stream()
                .filter(crd -> !instance.manifest().apiVersion().endsWith("/" + new Crd(crd.tree()).storageVersion()))
                .flatMap(crd -> Backends.servicesOf(Kinds.CRD, crd.tree()).stream())
                .flatMap(service -> workloads(service).stream())
                .forEach(backend -> sketch.preferDone(backend, instance, "a webhook converts it"));
    }

    private List<Target> workloads(ObjectId service) {
        return backends.behind(service).stream()
                .flatMap(id -> sketch.find(id).stream())
                .toList();
    }

    /** No backend starts without its CRDs. What else it needs is a guess, made unless the webhook {@code named} the group. */
    private static boolean mayNeed(ObjectId service, Target target, boolean named) {
        return target.id().is(Kinds.CRD)
                || (!named
                        && (service.namespace().equals(target.id().namespace())
                                || Kinds.ROLES.contains(target.kind())
                                || Kinds.BINDINGS.contains(target.kind())));
    }

    /** Only where that is certain, since the backend may rely on a workload that the webhook would have spared. */
    private boolean hasSelectedPods(JsonNode webhook, Target target) {
        return Kinds.WORKLOADS.contains(target.kind())
                && (webhook.path("namespaceSelector").isEmpty()
                        || providers.namespaceOf(target).isPresent())
                && isSelected(webhook, target, Pods.labels(target.tree()));
    }

    private static boolean matches(JsonNode rule, String group, Supplier<String> plural) {
        return names(rule, "/apiGroups", group)
                && (names(rule, "/resources", plural.get()) || names(rule, "/resources", "*/*"));
    }

    private boolean isSelected(JsonNode webhook, Target target, Map<String, String> objectLabels) {
        Optional<Target> namespace =
                target.id().is(Kinds.NAMESPACE) ? Optional.of(target) : providers.namespaceOf(target);
        return selects(webhook.path("objectSelector"), objectLabels)
                && namespace
                        .map(found -> {
                            Map<String, String> labels = Json.textMap(found.tree(), "/metadata/labels");
                            labels.put("kubernetes.io/metadata.name", found.id().name());
                            return selects(webhook.path("namespaceSelector"), labels);
                        })
                        .orElse(true);
    }

    private static boolean selects(JsonNode selector, Map<String, String> labels) {
        return selector.isEmpty() || Selectors.matches(selector, labels);
    }

    private String plural(Target target) {
        return providers.crdOf(target).map(crd -> new Crd(crd.tree()).plural()).orElseGet(() -> {
            String kind = target.id().kind().toLowerCase(Locale.ROOT);
            return kind.endsWith("ss")
                    ? kind + "es"
                    : kind.endsWith("s")
                            ? kind
                            : kind.endsWith("cy") ? kind.substring(0, kind.length() - 1) + "ies" : kind + "s";
        });
    }

    private static boolean names(JsonNode rule, String list, String value) {
        List<String> values = Json.texts(rule, list);
        return values.contains("*") || values.contains(value);
    }
}
