package dev.lading.applier.order;

import dev.lading.applier.desired.Bindings;
import dev.lading.applier.desired.Target;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Inside a level, what is needed goes before what needs it. */
final class KindOrder {
    private static final Set<GroupKind> GROUNDWORK = Set.of(
            Kinds.CONFIG_MAP,
            Kinds.SECRET,
            Kinds.SERVICE_ACCOUNT,
            Kinds.SERVICE,
            Kinds.ROLE,
            Kinds.ROLE_BINDING,
            Kinds.CLUSTER_ROLE,
            Kinds.CLUSTER_ROLE_BINDING,
            Kinds.PERSISTENT_VOLUME_CLAIM,
            Kinds.LIMIT_RANGE,
            Kinds.RESOURCE_QUOTA);

    /** A component. Manifests that name none form one per namespace. */
    private record Group(int level, String name) {
        Task groundwork() {
            return new Task.Milestone("groundwork of " + name + " in level " + level);
        }
    }

    private KindOrder() {}

    static void prefer(Sketch sketch) {
        Set<Group> withWorkloads = new HashSet<>();
        Map<Group, Target> lastPolicy = new HashMap<>();
        for (Target target : sketch.wanted()) {
            Group group = new Group(target.level(), target.component());
            if (Kinds.BINDINGS.contains(target.kind())) {
                sketch.find(Bindings.role(target.id(), target.tree()))
                        .ifPresent(role -> sketch.preferApplied(role, target, "its role"));
            } else if (target.id().is(Kinds.NETWORK_POLICY)) {
                Optional.ofNullable(lastPolicy.put(group, target))
                        .ifPresent(
                                previous -> sketch.preferApplied(previous, target, "NetworkPolicies keep file order"));
            } else if (target.id().is(Kinds.SECRET)) {
                // The token controller deletes a token Secret whose account it cannot find.
                ObjectId account = ObjectId.of(
                        Kinds.SERVICE_ACCOUNT,
                        target.id().namespace(),
                        target.manifest().annotation("kubernetes.io/service-account.name"));
                sketch.find(account).ifPresent(found -> sketch.preferApplied(found, target, "its ServiceAccount"));
            } else if (Kinds.WORKLOADS.contains(target.kind())) {
                withWorkloads.add(group);
                sketch.graph()
                        .add(group.groundwork(), 0)
                        .prefer(group.groundwork(), sketch.apply(target), "configuration, RBAC and Services first");
                Pods.references(target.tree())
                        .forEach(used -> sketch.find(used)
                                .ifPresent(found -> sketch.preferApplied(found, target, "its Pods use it")));
            }
        }
        for (Target target : sketch.wanted()) {
            if (GROUNDWORK.contains(target.kind())) {
                groupsServedBy(target)
                        .filter(withWorkloads::contains)
                        .forEach(group -> sketch.graph()
                                .prefer(
                                        sketch.apply(target),
                                        group.groundwork(),
                                        "configuration, RBAC and Services first"));
            }
        }
    }

    private static Stream<Group> groupsServedBy(Target target) {
        Stream<String> ofSubjects = target.slot().component().isEmpty() && Kinds.BINDINGS.contains(target.kind())
                ? Bindings.serviceAccounts(target.id(), target.tree()).stream().map(ObjectId::namespace)
                : Stream.empty();
        return Stream.concat(Stream.of(target.component()), ofSubjects).map(name -> new Group(target.level(), name));
    }
}
