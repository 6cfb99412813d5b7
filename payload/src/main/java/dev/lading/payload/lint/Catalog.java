package dev.lading.payload.lint;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import dev.lading.payload.Scopes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Indexes over a payload, so that no rule walks all of it for one manifest. */
final class Catalog {
    private record Label(String namespace, String key, String value) {}

    private record Selector(String namespace, Map<String, String> labels) {}

    private final Layout layout;
    private final Map<ObjectId, Manifest> first = new HashMap<>();
    private final Map<GroupKind, Manifest> definitions = new HashMap<>();
    private final Map<Label, List<Manifest>> workloads = new HashMap<>();
    private final Map<Selector, SelectedPods> selected = new HashMap<>();
    private final Set<ObjectId> backends = new HashSet<>();
    private final Set<ObjectId> backendWorkloads = new HashSet<>();
    private final SecretProviders secrets;
    private final DependencyGraph dependencies;

    Catalog(List<Manifest> manifests, Layout layout) {
        this.layout = layout;
        this.secrets = new SecretProviders(manifests);
        this.dependencies = new DependencyGraph(manifests);
        manifests.forEach(this::add);
        Set<SelectedPods> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (ObjectId service : backends) {
            find(service)
                    .map(this::podsOf)
                    .filter(seen::add)
                    .ifPresent(pods -> pods.workloads().forEach(workload -> backendWorkloads.add(workload.id())));
        }
    }

    private void add(Manifest manifest) {
        ObjectId id = manifest.id();
        first.putIfAbsent(id, manifest);
        Backend.of(manifest).forEach(backend -> backends.add(backend.service()));
        if (id.is(Kinds.CRD)) {
            definitions.put(Scopes.definedBy(manifest), manifest);
        } else if (Kinds.WORKLOADS.contains(id.groupKind())) {
            Pods.labels(manifest.tree())
                    .forEach((key, value) -> workloads
                            .computeIfAbsent(new Label(id.namespace(), key, value), _ -> new ArrayList<>())
                            .add(manifest));
        }
    }

    Layout layout() {
        return layout;
    }

    SecretProviders secrets() {
        return secrets;
    }

    DependencyGraph dependencies() {
        return dependencies;
    }

    /** The first manifest with this identity. */
    Optional<Manifest> find(ObjectId id) {
        return Optional.ofNullable(first.get(id));
    }

    Optional<Manifest> definitionOf(GroupKind kind) {
        return Optional.ofNullable(definitions.get(kind));
    }

    /** Whether the API server calls this Service, or this workload through one. */
    boolean isBackend(ObjectId id) {
        return backends.contains(id) || backendWorkloads.contains(id);
    }

    SelectedPods podsOf(Manifest service) {
        Selector selector = new Selector(service.id().namespace(), Json.textMap(service.tree(), "/spec/selector"));
        return selected.computeIfAbsent(selector, this::select);
    }

    private SelectedPods select(Selector selector) {
        List<Manifest> candidates = selector.labels.entrySet().stream()
                .map(label -> workloads.getOrDefault(
                        new Label(selector.namespace, label.getKey(), label.getValue()), List.of()))
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of());
        return SelectedPods.of(candidates.stream()
                .filter(workload -> Pods.labels(workload.tree()).entrySet().containsAll(selector.labels.entrySet()))
                .toList());
    }
}
