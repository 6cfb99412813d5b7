package dev.lading.applier.plan;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Options;
import dev.lading.applier.state.Inventory;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Finds the live state of many objects in few requests, reading only metadata wherever that is enough. */
final class Survey {
    /** Up to this many objects of a kind are asked for by name; more are looked for in one list. */
    private static final int FEW = 6;

    private static final int SMALLEST_PAGE = 500;
    private static final Duration LIST_PATIENCE = Duration.ofSeconds(3);

    private record Batch(String apiVersion, String kind) {}

    private final Cluster cluster;
    private final Options options;
    private final Inventory inventory;

    private Survey(Cluster cluster, Options options, Inventory inventory) {
        this.cluster = cluster;
        this.options = options;
        this.inventory = inventory;
    }

    static Map<ObjectId, Live> of(List<Target> targets, Cluster cluster, Options options, Inventory inventory) {
        Survey survey = new Survey(cluster, options, inventory);
        Map<Batch, List<Target>> batches = targets.stream()
                .collect(Collectors.groupingBy(target ->
                        new Batch(target.manifest().apiVersion(), target.id().kind())));
        List<Target> namespaces =
                Objects.requireNonNullElse(batches.remove(new Batch("v1", Kinds.NAMESPACE.kind())), List.of());
        Supplier<Map<ObjectId, Live>> liveNamespaces =
                Concurrently.start(() -> namespaces.isEmpty() ? Map.of() : survey.batch(namespaces, _ -> false));
        Predicate<ObjectId> inAbsentNamespace = id -> !id.namespace().isEmpty()
                && liveNamespaces.get().get(Resource.NAMESPACES.id("", id.namespace())) instanceof Live.Absent;
        Map<ObjectId, Live> live = new HashMap<>();
        Concurrently.map(batches.values(), batch -> survey.batch(batch, inAbsentNamespace))
                .forEach(live::putAll);
        live.putAll(liveNamespaces.get());
        discountDoomed(targets, live);
        return live;
    }

    /** What is still there under a Namespace or CRD that is being deleted will go with it, and must be made anew. */
    private static void discountDoomed(List<Target> targets, Map<ObjectId, Live> live) {
        List<Target> leaving = targets.stream()
                .filter(target -> !target.directives().delete()
                        && requireNonNull(live.get(target.id()))
                                .found()
                                .filter(Meta::terminating)
                                .isPresent())
                .toList();
        Set<String> namespaces = leaving.stream()
                .filter(target -> target.id().is(Kinds.NAMESPACE))
                .map(target -> target.id().name())
                .collect(Collectors.toSet());
        Set<GroupKind> kinds = leaving.stream()
                .filter(target -> target.id().is(Kinds.CRD))
                .map(target -> new Crd(target.tree()).kind())
                .collect(Collectors.toSet());
        live.replaceAll((id, state) ->
                namespaces.contains(id.namespace()) || kinds.contains(id.groupKind()) ? new Live.Absent() : state);
    }

    /** A manifest may be at a version that its CRD is only about to get, and the object may exist all the same. */
    static Discovery.Answer served(Target target, Discovery discovery) {
        Discovery.Answer exact =
                discovery.find(target.manifest().apiVersion(), target.id().kind());
        return exact instanceof Discovery.Answer.Unserved ? discovery.find(target.kind()) : exact;
    }

    private Map<ObjectId, Live> batch(List<Target> targets, Predicate<ObjectId> inAbsentNamespace) {
        return switch (served(targets.getFirst(), cluster.discovery())) {
            case Discovery.Answer.Unserved _ -> all(targets, new Live.Absent());
            case Discovery.Answer.Unknown(var why) -> all(targets, new Live.Unknown(why));
            case Discovery.Answer.Served(var resource) -> read(resource, targets, inAbsentNamespace);
        };
    }

    private Map<ObjectId, Live> read(Resource resource, List<Target> targets, Predicate<ObjectId> inAbsentNamespace) {
        boolean metadataOnly = targets.stream().noneMatch(this::needsBody);
        Map<ObjectId, Live> live = new HashMap<>();
        List<Target> known = targets.stream()
                .filter(target -> !target.directives().createOnly()
                        && inventory.find(target.id()).isPresent())
                .toList();
        if (known.size() > 1) {
            Request ours = resource.list(commonNamespace(known), metadataOnly)
                    .with("labelSelector", Marks.selector(options.name()));
            tolerantly(() -> hasty().list(ours)).ifPresent(items -> match(targets, items, live));
        }
        targets.stream()
                .map(Target::id)
                .filter(id -> !live.containsKey(id) && inAbsentNamespace.test(id))
                .forEach(id -> live.put(id, new Live.Absent()));

        List<Target> sought = missing(targets, live);
        if (sought.size() > FEW) {
            lookAmongAll(resource, sought, metadataOnly, live);
        }
        List<Target> rest = missing(targets, live);
        List<Live> found = Concurrently.map(
                rest,
                target -> Live.read(
                        () -> cluster.api().find(resource.get(target.id()).metadataOnly(!needsBody(target)))));
        IntStream.range(0, rest.size()).forEach(i -> live.put(rest.get(i).id(), found.get(i)));
        return live;
    }

    /** The ownership check must know which names are taken. One page of names answers that, or shows it cannot. */
    private void lookAmongAll(
            Resource resource, List<Target> sought, boolean metadataIsEnough, Map<ObjectId, Live> live) {
        Request names = resource.list(commonNamespace(sought), true)
                .with("limit", String.valueOf(Math.max(SMALLEST_PAGE, 2 * sought.size())));
        tolerantly(() -> hasty().send(names)).ifPresent(page -> {
            Map<ObjectId, Live> existing = new HashMap<>();
            match(sought, Api.items(page), existing);
            if (Json.text(page, "/metadata/continue").isEmpty()) {
                missing(sought, existing).forEach(target -> live.put(target.id(), new Live.Absent()));
            }
            if (metadataIsEnough) {
                live.putAll(existing);
            }
        });
    }

    /** Health is in the body, and so is the only proof that a Secret is unchanged. */
    private boolean needsBody(Target target) {
        return target.id().is(Kinds.SECRET)
                || target.id().is(Kinds.JOB)
                || (options.waits() && target.mayHaveHealth() && !target.id().is(Kinds.CRD));
    }

    private static void match(List<Target> targets, List<JsonNode> items, Map<ObjectId, Live> live) {
        GroupKind kind = targets.getFirst().kind();
        Set<ObjectId> wanted = targets.stream().map(Target::id).collect(Collectors.toSet());
        items.stream()
                .filter(item -> wanted.contains(ObjectId.of(kind, item)))
                .forEach(item -> live.put(ObjectId.of(kind, item), new Live.Present(item)));
    }

    private Api hasty() {
        return cluster.api().withPatience(LIST_PATIENCE);
    }

    /** A list is only a shortcut: without it each object is asked for by name. */
    private static <T> Optional<T> tolerantly(Supplier<T> list) {
        try {
            return Optional.of(list.get());
        } catch (ApiException e) {
            if (Live.isLocal(e) || e.is(Fault.NOT_FOUND) || e.fault().passing()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static List<Target> missing(List<Target> targets, Map<ObjectId, Live> live) {
        return targets.stream().filter(target -> !live.containsKey(target.id())).toList();
    }

    private static String commonNamespace(List<Target> targets) {
        String first = targets.getFirst().id().namespace();
        return targets.stream().allMatch(target -> target.id().namespace().equals(first)) ? first : "";
    }

    private static Map<ObjectId, Live> all(List<Target> targets, Live state) {
        return targets.stream().collect(Collectors.toMap(Target::id, _ -> state));
    }
}
