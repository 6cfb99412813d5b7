package dev.lading.applier.write;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.plan.Autoscalers;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Managers;
import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.Pods;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What is sent for an object, which can depend on what is live. */
public final class Body {
    static final FieldPath JOB_TTL = FieldPath.parse("spec.ttlSecondsAfterFinished");

    private static final List<String> ACCOUNT_FIELDS = List.of("serviceAccountName", "serviceAccount");

    private Body() {}

    /** A Job gets its TTL only once its outcome is recorded, so that it cannot finish and vanish unseen. */
    public static ObjectNode forCreate(Target target) {
        ObjectNode body = target.manifest().tree().deepCopy();
        if (target.id().is(Kinds.JOB)) {
            JOB_TTL.remove(body);
        }
        return body;
    }

    /** {@code live} must be whole where {@link #readsLive} says so. */
    public static ObjectNode forUpdate(Change change, JsonNode live) {
        Target target = change.target();
        ObjectNode body = forCreate(target);
        // Sent as they are, not left out: that would drop them from a list which the server treats as one value.
        target.directives().ignoreFields().forEach(ignored -> ignored.copy(live, body));
        if (change.autoscaled()) {
            Autoscalers.REPLICAS.remove(body);
        }
        if (startsPruningFields(target, live)) {
            body.withObjectProperty("spec").put("preserveUnknownFields", false);
        }
        if (target.id().is(Kinds.JOB)) {
            JOB_TTL.copy(live, body);
        } else if (Kinds.WORKLOADS.contains(target.kind()) && !target.id().is(Kinds.POD)) {
            stateAccount(body, live);
        }
        return body;
    }

    /** The server fills each of the account's two fields from the other, so the old name would outlast a change. */
    private static void stateAccount(ObjectNode workload, JsonNode live) {
        if (!(Pods.spec(workload) instanceof ObjectNode pod)
                || !Json.text(pod, "/serviceAccountName").isEmpty()) {
            return;
        }
        String account = Pods.serviceAccount(workload);
        Set<String> managers = ACCOUNT_FIELDS.stream()
                .flatMap(field -> Managers.of(live, Pods.specField(workload) + "." + field).stream())
                .collect(Collectors.toSet());
        if (!account.isEmpty() || managers.equals(Set.of(Resource.MANAGER))) {
            ACCOUNT_FIELDS.forEach(field -> pod.put(field, account));
        }
    }

    static boolean readsLive(Target target) {
        return !target.directives().ignoreFields().isEmpty() || target.id().is(Kinds.JOB);
    }

    /** A CRD made through v1beta1 keeps that version's default until it is told otherwise. */
    public static boolean startsPruningFields(Target target, JsonNode live) {
        return target.id().is(Kinds.CRD)
                && new Crd(live).preservesUnknownFields()
                && target.manifest().apiVersion().equals(Resource.CRDS.apiVersion())
                && !new Crd(target.tree()).preservesUnknownFields();
    }
}
