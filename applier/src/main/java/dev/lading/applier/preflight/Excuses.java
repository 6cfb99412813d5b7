package dev.lading.applier.preflight;

import dev.lading.applier.desired.Backends;
import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Live;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.payload.Dependencies;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Why the server's word on a write counts for nothing: it relies on something that the same run does first. */
final class Excuses {
    private static final String ADMISSION_GROUP = "admissionregistration.k8s.io";
    private static final Set<String> NOT_REFERENCES = Set.of("labels", "matchLabels", "selector", "containers");

    private static final Pattern WORD = Pattern.compile("[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?");

    private final Desired desired;
    private final int admissionChangesAt;
    private final Map<String, List<Change>> namable = new HashMap<>();
    private final Map<String, List<Change>> blamable = new HashMap<>();
    private final List<Change> deletedServices = new ArrayList<>();
    private final Map<ObjectId, Change> writes = new HashMap<>();
    private final Set<GroupKind> changingSchemas = new HashSet<>();
    private final Set<String> namespacesWithNewLimits = new HashSet<>();
    private final Map<ObjectId, List<ObjectId>> dependencies;

    Excuses(Plan plan) {
        this.desired = plan.desired();
        for (Change change : plan.writes()) {
            writes.put(change.id(), change);
            if (change.action() == Action.CREATE
                    || Kinds.ROLES.contains(change.target().kind())
                    || change.id().is(Kinds.STORAGE_CLASS)) {
                namable.computeIfAbsent(change.id().name(), _ -> new ArrayList<>())
                        .add(change);
            }
            if (change.action() == Action.DELETE
                    || Target.isCustom(change.target().kind())) {
                blamable.computeIfAbsent(change.id().name(), _ -> new ArrayList<>())
                        .add(change);
            }
            if (change.action() == Action.DELETE && change.id().is(Kinds.SERVICE)) {
                deletedServices.add(change);
            } else if (change.id().is(Kinds.CRD)) {
                changingSchemas.add(new Crd(change.target().tree()).kind());
            } else if (change.id().is(Kinds.RESOURCE_QUOTA) || change.id().is(Kinds.LIMIT_RANGE)) {
                namespacesWithNewLimits.add(change.id().namespace());
            }
        }
        List<ObjectId> lifted = plan.prunedFirst().stream().map(Removal::id).toList();
        lifted.stream().map(ObjectId::namespace).filter(name -> !name.isEmpty()).forEach(namespacesWithNewLimits::add);
        this.admissionChangesAt = lifted.stream().anyMatch(id -> id.group().equals(ADMISSION_GROUP))
                ? Integer.MIN_VALUE
                : admissionChangesAt(plan.desired());
        this.dependencies = Dependencies.resolve(
                plan.desired().objects().stream().map(Target::modern).toList());
    }

    boolean schemaChanges(Change change) {
        return changingSchemas.contains(change.target().kind());
    }

    /** Why it is no use asking. */
    Optional<String> beforehand(Change change) {
        Change namespace = writes.get(Resource.NAMESPACES.id("", change.id().namespace()));
        if (namespace != null && namespace.action() == Action.CREATE) {
            return Optional.of("its namespace is new");
        }
        if (change.live() instanceof Live.Unknown(var why)) {
            return Optional.of("it cannot be read: " + why.message());
        }
        if (change.live().found().filter(Meta::terminating).isPresent()) {
            return Optional.of("an object of that name is being deleted");
        }

        return Optional.empty();
    }

    /** Why a refusal need not hold when the write is really made. */
    Optional<String> forRefusal(Change change, ApiException error) {
        if (error.lacksNamespace()) {
            return Optional.of("its namespace does not exist yet");
        }
        if (error.is(Fault.WEBHOOK_DOWN) || error.message().contains("does not support dry run")) {
            return Optional.of("a webhook cannot check it now: " + error.message());
        }
        if (!error.causes().isEmpty()
                && error.causes().stream().allMatch(cause -> cause.field().startsWith("status.storedVersions"))) {
            return Optional.of("its stored versions must be migrated first");
        }
        if (error.is(Fault.INVALID)
                && schemaChanges(change)
                && Recreation.immutableFields(error).isEmpty()) {
            return Optional.of("its CRD changes first");
        }
        boolean byAdmission = error.is(Fault.WEBHOOK_DENIED) || error.message().contains("ValidatingAdmissionPolicy");
        if (byAdmission && admissionChangesAt <= change.target().level()) {
            return Optional.of("what refuses it now changes first");
        }
        if (!byAdmission && !error.is(Fault.FORBIDDEN) && !error.is(Fault.NOT_FOUND)) {
            return makingValid(change, error).findFirst().map(first -> first + " changes first");
        }
        if (error.is(Fault.FORBIDDEN)
                && namespacesWithNewLimits.contains(change.id().namespace())) {
            return Optional.of("its namespace's limits change first");
        }
        return Stream.concat(prerequisites(change), byAdmission ? blamed(change, error) : Stream.empty())
                .findFirst()
                .map(first -> first + " changes first");
    }

    /** An operator or a template may bring the CRD that it needs, and a Service that is deleted frees its ports. */
    private Stream<ObjectId> makingValid(Change change, ApiException error) {
        if (Recreation.isAllocated(error)) {
            return noLaterThan(change, deletedServices.stream());
        }
        boolean mayBeSchema = error.is(Fault.INVALID)
                && Target.isCustom(change.target().kind())
                && Recreation.immutableFields(error).isEmpty();
        return writtenDependencies(change)
                .filter(_ -> mayBeSchema && !desired.defines(change.target().kind()));
    }

    /** A policy engine's denial names the policy, which is a custom resource, or the object that is in the way. */
    private Stream<ObjectId> blamed(Change change, ApiException denial) {
        Set<String> words =
                WORD.matcher(denial.message()).results().map(MatchResult::group).collect(Collectors.toSet());
        words.removeAll(List.of(change.id().name(), change.id().namespace()));
        return noLaterThan(change, words.stream().flatMap(word -> blamable.getOrDefault(word, List.of()).stream()));
    }

    private static Stream<ObjectId> noLaterThan(Change change, Stream<Change> others) {
        return others.filter(first -> !first.id().equals(change.id())
                        && first.target().level() <= change.target().level())
                .map(Change::id);
    }

    private Stream<ObjectId> writtenDependencies(Change change) {
        return dependencies.getOrDefault(change.id(), List.of()).stream().filter(writes::containsKey);
    }

    /** What the object names, anywhere but in labels and selectors, among that which the run writes no later. */
    private Stream<ObjectId> prerequisites(Change change) {
        Target target = change.target();
        Stream<Change> named = target.tree().properties().stream()
                .filter(field -> !field.getKey().equals("metadata"))
                .flatMap(field -> texts(field.getValue()))
                .flatMap(text -> namable.getOrDefault(text, List.of()).stream());
        Stream<ObjectId> namespace = target.id().is(Kinds.POD)
                ? Stream.of(Resource.NAMESPACES.id("", target.id().namespace()))
                : Stream.empty();
        return Stream.concat(
                noLaterThan(change, named),
                Stream.concat(writtenDependencies(change), namespace.filter(writes::containsKey)));
    }

    private static Stream<String> texts(JsonNode node) {
        if (node.isObject()) {
            return node.properties().stream()
                    .filter(field -> !NOT_REFERENCES.contains(field.getKey()))
                    .flatMap(field -> texts(field.getValue()));
        }
        return node.isString()
                ? Stream.of(node.stringValue())
                : node.valueStream().flatMap(Excuses::texts);
    }

    /** The lowest level at which a webhook, a policy or a webhook's backend changes. */
    private int admissionChangesAt(Desired desired) {
        Backends backends =
                new Backends(desired.targets().stream().collect(Collectors.toMap(Target::id, Target::tree)));
        return desired.targets().stream()
                .filter(target -> target.id().group().equals(ADMISSION_GROUP))
                .flatMap(target -> Stream.concat(
                        Stream.of(target.id()),
                        Backends.servicesOf(target.kind(), target.tree()).stream()
                                .flatMap(service -> backends.behind(service).stream())))
                .map(writes::get)
                .filter(first -> first != null && first.action() != Action.CREATE)
                .mapToInt(first -> first.target().level())
                .min()
                .orElse(Integer.MAX_VALUE);
    }
}
