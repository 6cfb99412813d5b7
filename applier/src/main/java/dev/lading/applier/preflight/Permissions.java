package dev.lading.applier.preflight;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Live;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.state.Home;
import dev.lading.applier.state.LeaseState;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Asks the server whether this user may do all that the plan holds. */
final class Permissions {
    private record Access(
            String verb, String group, String resource, String subresource, String namespace, String name) {
        static Stream<Access> to(Resource resource, String namespace, String... verbs) {
            return to(resource, resource.id(namespace, ""), verbs);
        }

        static Stream<Access> to(Resource resource, ObjectId id, String... verbs) {
            return Arrays.stream(verbs)
                    .map(verb -> new Access(
                            verb,
                            resource.groupKind().group(),
                            resource.plural(),
                            "",
                            resource.namespaced() ? id.namespace() : "",
                            id.name()));
        }

        Access everywhere() {
            return new Access(verb, group, resource, subresource, "", "");
        }

        Access anyName() {
            return new Access(verb, group, resource, subresource, namespace, "");
        }

        String subject() {
            return resource
                    + (subresource.isEmpty() ? "" : "/" + subresource)
                    + (group.isEmpty() ? "" : "." + group)
                    + (namespace.isEmpty() ? "" : " in namespace " + namespace);
        }
    }

    private Permissions() {}

    static List<Problem> check(Cluster cluster, Plan plan) {
        Api api = cluster.api();
        if (allowed(api, new Access("*", "*", "*", "", "", ""))) {
            return List.of();
        }
        Set<Access> missing = Stream.concat(forState(cluster, plan), forObjects(cluster, plan))
                .collect(Collectors.toCollection(HashSet::new));
        // From the widest question to the narrowest, so that most users are asked few.
        Map<Access, Boolean> answers = new ConcurrentHashMap<>();

        for (UnaryOperator<Access> question :
                List.<UnaryOperator<Access>>of(Access::everywhere, Access::anyName, access -> access)) {
            Concurrently.forEach(
                    missing.stream()
                            .map(question)
                            .filter(asked -> !answers.containsKey(asked))
                            .collect(Collectors.toSet()),
                    asked -> answers.put(asked, allowed(api, asked)));
            missing.removeIf(access -> answers.getOrDefault(question.apply(access), false));
        }
        Map<String, Set<String>> verbs = missing.stream()
                .collect(Collectors.groupingBy(
                        Access::subject,
                        TreeMap::new,
                        Collectors.mapping(Access::verb, Collectors.toCollection(TreeSet::new))));
        return verbs.entrySet().stream()
                .map(denial -> Problem.of(
                        Check.PERMISSIONS,
                        "you may not " + String.join(", ", denial.getValue()) + " " + denial.getKey()))
                .toList();
    }

    private static Stream<Access> forState(Cluster cluster, Plan plan) {
        List<Stream<Access>> needs = new ArrayList<>();
        needs.add(Access.to(Resource.LEASES, Home.NAMESPACE, "create"));
        needs.add(Access.to(Resource.LEASES, LeaseState.id(plan.options().name()), "update", "patch"));
        needs.add(Access.to(Resource.CONFIG_MAPS, Home.NAMESPACE, "create", "update", "patch"));
        needs.add(Stream.of(new Access(
                "update",
                Kinds.CLUSTER_VERSION.group(),
                Resource.CLUSTER_VERSIONS.plural(),
                "status",
                "",
                plan.options().name())));
        if (plan.installed().version().isEmpty()) {
            needs.add(Access.to(Resource.CLUSTER_VERSIONS, "", "create", "patch"));
            if (Live.read(() -> cluster.get(Home.ID)) instanceof Live.Absent) {
                needs.add(Access.to(Resource.NAMESPACES, "", "create"));
            }
        }
        if (cluster.discovery().find(Kinds.CLUSTER_VERSION).served().isEmpty()) {
            needs.add(Access.to(Resource.CRDS, "", "create", "patch"));
        }
        return needs.stream().flatMap(stream -> stream);
    }

    private static Stream<Access> forObjects(Cluster cluster, Plan plan) {
        Map<GroupKind, Resource> coming = new HashMap<>();
        plan.desired().objects().stream()
                .filter(target -> target.id().is(Kinds.CRD))
                .map(target -> new Crd(target.tree()))
                .forEach(crd -> coming.put(crd.kind(), crd.resource(crd.storageVersion())));
        BiFunction<ObjectId, String[], Stream<Access>> on =
                (id, verbs) -> cluster
                        .discovery()
                        .find(id.groupKind())
                        .served()
                        .or(() -> Optional.ofNullable(coming.get(id.groupKind())))
                        .stream()
                        .flatMap(resource -> Access.to(resource, id, verbs));
        return Stream.concat(
                plan.writes().stream()
                        .flatMap(change ->
                                Stream.concat(on.apply(change.id(), verbs(change.action())), forMigration(change))),
                plan.pruned().stream().flatMap(removal -> on.apply(removal.id(), verbs(Action.DELETE))));
    }

    private static Stream<Access> forMigration(Change change) {
        Crd wanted = new Crd(change.target().tree());
        if (!change.id().is(Kinds.CRD)
                || change.live()
                        .found()
                        .filter(live -> new Crd(live).mustMigrateTo(wanted))
                        .isEmpty()) {
            return Stream.empty();
        }
        return Stream.concat(
                Access.to(wanted.resource(wanted.storageVersion()), "", "list", "get", "patch"),
                Stream.of("", "status")
                        .map(subresource -> new Access(
                                "update",
                                Kinds.CRD.group(),
                                Resource.CRDS.plural(),
                                subresource,
                                "",
                                change.id().name())));
    }

    private static String[] verbs(Action action) {
        return switch (action) {
            case CREATE -> new String[] {"get", "create", "patch"};
            case RECREATE -> new String[] {"get", "create", "patch", "delete"};
            case DELETE -> new String[] {"get", "delete"};
            default -> new String[] {"get", "patch"};
        };
    }

    private static boolean allowed(Api api, Access access) {
        ObjectNode spec = Json.object();
        spec.putObject("resourceAttributes")
                .put("verb", access.verb())
                .put("group", access.group())
                .put("resource", access.resource())
                .put("subresource", access.subresource())
                .put("namespace", access.namespace())
                .put("name", access.name());
        return api.send(Request.review("authorization.k8s.io/v1", "SelfSubjectAccessReview", spec))
                .at("/status/allowed")
                .asBoolean(false);
    }
}
