package dev.lading.applier.preflight;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Managers;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.write.Body;
import dev.lading.applier.write.Ownership;
import dev.lading.applier.write.Repairs;
import dev.lading.applier.write.Sending;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Has the server validate and admit each write without storing it. */
final class DryRun {
    private final Cluster cluster;
    private final Api api;
    private final Plan plan;
    private final Preflight.Depth depth;
    private final BooleanSupplier permissionsReported;
    private final Excuses excuses;
    private final Recreation recreation;

    DryRun(Cluster cluster, Plan plan, Preflight.Depth depth, BooleanSupplier permissionsReported) {
        this.cluster = cluster;
        this.api = cluster.api();
        this.plan = plan;
        this.depth = depth;
        this.permissionsReported = permissionsReported;
        this.excuses = new Excuses(plan);
        this.recreation = new Recreation(api, plan);
    }

    Reviewed check(Change change) {
        if (change.action() == Action.DELETE) {
            return Reviewed.passed(
                    depth == Preflight.Depth.PREVIEW
                            ? Casualties.of(change.id(), cluster)
                                    .map(change::noting)
                                    .orElse(change)
                            : change);
        }
        Optional<Resource> resource = cluster.discovery()
                .find(change.target().manifest().apiVersion(), change.id().kind())
                .served();
        Optional<String> reason = resource.isEmpty()
                ? Optional.of("the server does not serve "
                        + change.target().manifest().apiVersion() + " "
                        + change.id().kind() + " yet")
                : excuses.beforehand(change);
        if (reason.isPresent()) {
            return Reviewed.passed(unchecked(change, reason.get()));
        }
        try {
            return send(change, resource.orElseThrow());
        } catch (ApiException e) {
            return refused(change, resource.orElseThrow(), e);
        }
    }

    private Reviewed send(Change change, Resource resource) {
        if (change.action() == Action.RECREATE) {
            validateReplacement(change, resource);
            return Reviewed.passed(withDiff(change, resource, null));
        }
        ObjectNode body = change.live()
                .found()
                .map(live -> Body.forUpdate(change, live))
                .orElseGet(() -> Body.forCreate(change.target()));
        Optional<JsonNode> headless = stillHeadless(change, resource, body);
        if (headless.isPresent()) {
            return recreate(change, resource, List.of("spec.clusterIP"), headless.get());
        }
        boolean whole = depth == Preflight.Depth.PREVIEW && change.action() != Action.CREATE;
        Set<String> notes = new LinkedHashSet<>();
        Api heard = api.warning(
                text -> notes.add("the server warns: " + plan.redactor().redact(text)));
        JsonNode after = Sending.apply(
                change.target(),
                body,
                tree -> heard.send(resource.apply(change.id(), tree).dryRun().metadataOnly(!whole)),
                plan.desired().policy().dropsUnknownFieldsOf(change.target()) && !excuses.schemaChanges(change),
                notes::add);
        Change noted = change;
        for (String note : notes) {
            noted = noted.noting(note);
        }
        return Reviewed.passed(withDiff(noted, resource, after));
    }

    private Reviewed refused(Change change, Resource resource, ApiException error) {
        if (error.fault().passing() && !error.is(Fault.WEBHOOK_DOWN)) {
            throw error;
        }
        if (error.is(Fault.FORBIDDEN) && error.message().contains(" cannot ") && permissionsReported.getAsBoolean()) {
            return Reviewed.passed(unchecked(change, "a permission is missing"));
        }
        Optional<String> excuse = excuses.forRefusal(change, error);
        if (excuse.isPresent()) {
            return Reviewed.passed(unchecked(change, excuse.get()));
        }
        Optional<JsonNode> live =
                error.is(Fault.INVALID) && change.action() != Action.RECREATE && change.action() != Action.CREATE
                        ? api.find(resource.get(change.id()))
                        : Optional.empty();
        if (live.isEmpty()) {
            return Reviewed.refused(
                    change,
                    error.message().contains("attempting to grant RBAC permissions")
                            ? Check.PERMISSIONS
                            : Check.DRY_RUN,
                    error.message());
        }
        try {
            return refusedUpdate(change, resource, error, live.get());
        } catch (ApiException invalid) {
            if (invalid.fault().passing()) {
                throw invalid;
            }
            return Reviewed.refused(change, Check.DRY_RUN, invalid.message());
        }
    }

    /** The manifest may be sound, and only at odds with what is live. */
    private Reviewed refusedUpdate(Change change, Resource resource, ApiException error, JsonNode live) {
        List<String> immutable = Recreation.immutableFields(error);
        if (!immutable.isEmpty()) {
            return recreate(change, resource, immutable, live);
        }
        Optional<ObjectNode> repair =
                Repairs.patchFor(change.target().kind(), change.target().tree(), live, error);
        if (repair.isPresent()
                || new Ownership(plan.options()).rearranged(change, live).isPresent()) {
            validateReplacement(change, resource);
            return Reviewed.passed(withDiff(
                    change.noting("fields that the manifest no longer has are removed first"), resource, null));
        }
        return Reviewed.refused(
                change, Check.DRY_RUN, Sending.withLeftovers(error, live).message());
    }

    private Reviewed recreate(Change change, Resource resource, List<String> immutable, JsonNode live) {
        String fields = String.join(", ", immutable) + " cannot be changed";
        Optional<String> forbidden = recreation.whyNot(change.target(), live);
        if (forbidden.isPresent()) {
            return Reviewed.refused(change, Check.IMMUTABLE, fields + ", and " + forbidden.get());
        }
        validateReplacement(change, resource);
        return Reviewed.passed(withDiff(change.as(Action.RECREATE).noting(fields), resource, null));
    }

    /** The live Service, if it is headless and its manifest is not. The server would keep it so without a word. */
    private Optional<JsonNode> stillHeadless(Change change, Resource resource, JsonNode body) {
        return change.live()
                .found()
                .filter(live -> change.id().is(Kinds.SERVICE)
                        && Json.text(body, "/spec/clusterIP").isEmpty()
                        && body.at("/spec/clusterIPs").isEmpty()
                        && !Json.text(body, "/spec/type").equals("ExternalName")
                        && !Managers.of(live, "spec.clusterIP").isEmpty())
                .flatMap(_ -> api.find(resource.get(change.id())))
                .filter(live -> Json.text(live, "/spec/clusterIP").equals("None"));
    }

    /** The server validates a new object before it finds the name taken, so that conflict is a pass. */
    private void validateReplacement(Change change, Resource resource) {
        Request create = resource.create(change.id(), Body.forCreate(change.target()))
                .dryRun()
                .metadataOnly(true);
        try {
            api.sendUnless(
                    Fault.CONFLICT,
                    create.with(
                            "fieldValidation",
                            plan.desired().policy().dropsUnknownFieldsOf(change.target()) ? "Ignore" : "Strict"));
        } catch (ApiException e) {
            if (!Recreation.isOnlyInItsOwnWay(e)) {
                throw e;
            }
        }
    }

    private Change unchecked(Change change, String reason) {
        Change marked = change.uncheckedBecause(plan.redactor().redact(reason));
        return cluster.discovery()
                .find(change.target().kind())
                .served()
                .map(resource -> withDiff(marked, resource, null))
                .orElse(marked);
    }

    private Change withDiff(Change change, Resource resource, @Nullable JsonNode after) {
        return depth == Preflight.Depth.PREVIEW && change.action() != Action.CREATE
                ? change.withDiff(Diffs.of(change, resource, after, api, plan))
                : change;
    }
}
