package dev.lading.applier.preflight;

import dev.lading.applier.desired.Bindings;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Request;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Stateless;
import dev.lading.applier.state.Home;
import dev.lading.payload.Annotations;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** When an object may be deleted and created again to change what cannot be updated. */
final class Recreation {
    /** The server has no cause type for an immutable field. These are its wordings, and nothing looser counts. */
    private static final Pattern IMMUTABLE = Pattern.compile(
            "is immutable|cannot change roleRef|may not be changed in an update|may not change once set|updates to .* are forbidden|pod updates may not change fields");

    /** A quota on the number of objects that is exactly used up. */
    private static final Pattern FULL_COUNT = Pattern.compile(
            "exceeded quota: \\S+ requested: (?:(?:count/[^=]+|configmaps|services|replicationcontrollers)=1,)+ used: (\\S+), limited: \\1$");

    private final Api api;
    private final boolean goingBack;

    Recreation(Api api, Plan plan) {
        this.api = api;
        this.goingBack =
                plan.installed().latest().filter(latest -> !latest.completed()).isPresent()
                        && plan.installed()
                                .lastCompleted()
                                .filter(last -> last.version()
                                        .equals(plan.desired().release().version()))
                                .isPresent();
    }

    /** Whether a replacement is refused only for what the object that it replaces takes up. */
    static boolean isOnlyInItsOwnWay(ApiException error) {
        return isAllocated(error) || FULL_COUNT.matcher(error.message()).find();
    }

    /** Whether all that is wrong is an address or a port that is taken. */
    static boolean isAllocated(ApiException error) {
        return !error.causes().isEmpty()
                && error.causes().stream().allMatch(cause -> cause.message().contains("already allocated"));
    }

    static List<String> immutableFields(ApiException error) {
        return error.causes().stream()
                .filter(cause -> IMMUTABLE.matcher(cause.message()).find())
                .map(ApiException.Cause::field)
                .distinct()
                .toList();
    }

    /** Empty when it may. */
    Optional<String> whyNot(Target target, JsonNode live) {
        Optional<String> stateful = Stateless.whyNot(target.kind(), live);
        if (stateful.isPresent()) {
            return Optional.of("it is never recreated, because " + stateful.get()
                    + ". Give the new object another name, or move its data and delete it yourself");
        }
        // The last completed release was written before anyone knew that the object would have to be recreated.
        boolean undoes =
                goingBack && Json.annotation(live, Annotations.RECREATE).equals("true");
        if (target.directives().recreate() || undoes || target.id().is(Kinds.JOB)) {
            return Optional.empty();
        }
        String permit = "annotate it with " + Annotations.RECREATE + ": \"true\"";
        if (!Kinds.BINDINGS.contains(target.kind())) {
            return Optional.of("recreating it would interrupt it. To allow that, " + permit);
        }
        return mayGrantOurAccess(target.id(), live)
                ? Optional.of(
                        "it may be what grants Lading its access. Give the new binding another name, or " + permit)
                : Optional.empty();
    }

    private boolean mayGrantOurAccess(ObjectId id, JsonNode binding) {
        List<ObjectId> accounts = Bindings.serviceAccounts(id, binding);
        if (accounts.stream().anyMatch(account -> account.namespace().equals(Home.NAMESPACE))) {
            return true;
        }
        Optional<JsonNode> self = api.find(
                        Request.review("authentication.k8s.io/v1", "SelfSubjectReview", Json.object()))
                .map(review -> review.at("/status/userInfo"));
        if (self.isEmpty()) {
            // Before Kubernetes 1.28 a client cannot ask who it is.
            return Set.of("cluster-admin", "admin").contains(Json.text(binding, "/roleRef/name"));
        }
        List<String> groups = Json.texts(self.get(), "/groups");
        String user = Json.text(self.get(), "/username");
        return !groups.contains("system:masters")
                && (accounts.stream()
                                .anyMatch(account -> user.equals(
                                        "system:serviceaccount:" + account.namespace() + ":" + account.name()))
                        || Json.items(binding, "/subjects").stream()
                                .anyMatch(subject -> switch (Json.text(subject, "/kind")) {
                                    case "User" -> Json.text(subject, "/name").equals(user);
                                    case "Group" -> groups.contains(Json.text(subject, "/name"));
                                    default -> false;
                                }));
    }
}
