package dev.lading.applier.plan;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.desired.Backends;
import dev.lading.applier.desired.Bindings;
import dev.lading.applier.desired.Crd;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import dev.lading.payload.Selectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What a dropped object needs, among the other dropped ones, to keep working. */
final class Needs {
    private static final Set<GroupKind> GUARDS = Set.of(Kinds.NETWORK_POLICY, Kinds.POD_DISRUPTION_BUDGET);

    private static final GroupKind INGRESS = new GroupKind("networking.k8s.io", "Ingress");
    private static final GroupKind INGRESS_CLASS = new GroupKind("networking.k8s.io", "IngressClass");
    private static final GroupKind RUNTIME_CLASS = new GroupKind("node.k8s.io", "RuntimeClass");
    private static final GroupKind ENDPOINTS = new GroupKind("", "Endpoints");
    private static final GroupKind ENDPOINT_SLICE = new GroupKind("discovery.k8s.io", "EndpointSlice");

    private final Map<String, List<ObjectId>> apiServicesByGroup = new HashMap<>();
    private final Map<ObjectId, JsonNode> objects = new LinkedHashMap<>();
    private final Map<ObjectId, Set<String>> operatorsOf = new HashMap<>();
    private final Map<ObjectId, List<ObjectId>> servedBy = new HashMap<>();
    private final Map<String, List<ObjectId>> guardsByNamespace = new HashMap<>();
    private final Map<String, List<ObjectId>> controllersByComponent = new HashMap<>();
    private final Backends backends;

    /** {@code frozen} are the live objects that the payload still has and does not write. */
    Needs(List<Dropped> dropped, Map<ObjectId, JsonNode> frozen) {
        objects.putAll(frozen);
        dropped.forEach(one -> one.live().found().ifPresent(object -> objects.put(one.id(), object)));
        backends = new Backends(objects);
        Map<GroupKind, Set<String>> componentsByKind = dropped.stream()
                .collect(Collectors.groupingBy(
                        one -> one.id().groupKind(),
                        Collectors.mapping(one -> one.entry().component(), Collectors.toSet())));
        dropped.forEach(one -> index(one, componentsByKind));
    }

    List<ObjectId> of(ObjectId id) {
        JsonNode object = objects.getOrDefault(id, MissingNode.getInstance());
        GroupKind kind = id.groupKind();
        List<ObjectId> needs = new ArrayList<>(servedBy.getOrDefault(id, List.of()));
        needs.addAll(Backends.servicesOf(kind, object));
        needs.addAll(apiServicesByGroup.getOrDefault(id.group(), List.of()));
        if (Kinds.WORKLOADS.contains(kind)) {
            needs.addAll(Pods.references(object));
            needs.add(ObjectId.of(RUNTIME_CLASS, "", Json.text(Pods.spec(object), "/runtimeClassName")));
            needs.add(ObjectId.of(Kinds.SERVICE, id.namespace(), Json.text(object, "/spec/serviceName")));
            guardsByNamespace.getOrDefault(id.namespace(), List.of()).stream()
                    .filter(guard -> guards(guard, object))
                    .forEach(needs::add);
        } else if (kind.equals(Kinds.SERVICE)) {
            needs.addAll(backends.behind(id));
            needs.add(ObjectId.of(ENDPOINTS, id.namespace(), id.name()));
        } else if (kind.equals(INGRESS)) {
            object.path("spec")
                    .findValues("service")
                    .forEach(backend ->
                            needs.add(ObjectId.of(Kinds.SERVICE, id.namespace(), Json.text(backend, "/name"))));
            needs.add(ObjectId.of(INGRESS_CLASS, "", Json.text(object, "/spec/ingressClassName")));
        } else if (Kinds.BINDINGS.contains(kind)) {
            needs.add(Bindings.role(id, object));
        } else if (kind.equals(Kinds.SECRET)) {
            needs.add(ObjectId.of(
                    Kinds.SERVICE_ACCOUNT,
                    id.namespace(),
                    Json.annotation(object, "kubernetes.io/service-account.name")));
        }
        // Only its operator can clear an instance's finalizer, and that is leaving along with the CRD.
        operatorsOf
                .getOrDefault(id, Set.of())
                .forEach(component -> needs.addAll(controllersByComponent.getOrDefault(component, List.of())));
        return needs;
    }

    private void index(Dropped dropped, Map<GroupKind, Set<String>> componentsByKind) {
        ObjectId id = dropped.id();
        GroupKind kind = id.groupKind();
        JsonNode object = requireNonNull(objects.get(id));
        if (dropped.needsOperator()) {
            Set<String> components = new HashSet<>(componentsByKind.getOrDefault(new Crd(object).kind(), Set.of()));
            components.add(dropped.entry().component());
            operatorsOf.put(id, components);
        } else if (kind.equals(Kinds.SERVICE)) {
            backends.behind(id).forEach(workload -> add(servedBy, workload, id));
        } else if (Kinds.BINDINGS.contains(kind)) {
            Bindings.serviceAccounts(id, object).forEach(account -> add(servedBy, account, id));
        } else if (kind.equals(ENDPOINT_SLICE)) {
            String service = Json.label(object, "kubernetes.io/service-name");
            add(servedBy, ObjectId.of(Kinds.SERVICE, id.namespace(), service), id);
        } else if (kind.equals(Kinds.API_SERVICE)) {
            add(apiServicesByGroup, Json.text(object, "/spec/group"), id);
        } else if (GUARDS.contains(kind)) {
            add(guardsByNamespace, id.namespace(), id);
        }
        if (Kinds.WORKLOADS.contains(kind)
                || Kinds.BINDINGS.contains(kind)
                || Kinds.ROLES.contains(kind)
                || kind.equals(Kinds.SERVICE_ACCOUNT)) {
            add(controllersByComponent, dropped.entry().component(), id);
        }
    }

    private boolean guards(ObjectId guard, JsonNode workload) {
        JsonNode selector = requireNonNull(objects.get(guard))
                .at(guard.is(Kinds.NETWORK_POLICY) ? "/spec/podSelector" : "/spec/selector");
        return selector.isEmpty() || Selectors.matches(selector, Pods.labels(workload));
    }

    private static <K> void add(Map<K, List<ObjectId>> index, K key, ObjectId value) {
        index.computeIfAbsent(key, _ -> new ArrayList<>()).add(value);
    }
}
