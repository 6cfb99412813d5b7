package dev.lading.applier.write;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Check;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.payload.Kinds;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes one object. It trusts the plan only as far as the server can enforce: a create fails if the object has
 * appeared, and a delete names the UID that was planned for.
 */
public final class ObjectWriter {
    private final Cluster cluster;
    private final Api api;
    private final Options options;
    private final Ownership ownership;
    private final Change change;
    private final Target target;
    private final Resource resource;
    private final boolean forgiving;
    private final Consumer<String> notices;

    /** With {@code forgiving}, unknown fields are dropped and reported to {@code notices}. */
    public ObjectWriter(
            Cluster cluster,
            Options options,
            Change change,
            Resource resource,
            boolean forgiving,
            Consumer<String> notices) {
        this.cluster = cluster;
        this.api = cluster.api();
        this.options = options;
        this.ownership = new Ownership(options);
        this.change = change;
        this.target = change.target();
        this.resource = resource;
        this.forgiving = forgiving;
        this.notices = notices;
    }

    /**
     * Returns the object as written, or its metadata where health does not matter.
     *
     * @throws Blocked while an object of that name is being deleted
     */
    public JsonNode write() {
        Optional<JsonNode> planned = change.live().found();
        if (change.action() == Action.RECREATE) {
            Deleting.untilGone(api, resource, target.id(), Meta.uid(planned.orElseThrow()));
        }
        JsonNode written = planned.isEmpty() || change.action() == Action.CREATE || change.action() == Action.RECREATE
                ? create()
                : update(planned.get());
        if (Meta.terminating(written)) {
            throw Blocked.terminating(written);
        }
        return written;
    }

    /** Lets a Job's TTL start to count. The UID keeps this from creating the Job again. */
    public void releaseJob(JsonNode live) {
        if (!Body.JOB_TTL.find(target.tree()).isEmpty()
                && Body.JOB_TTL.find(live).isEmpty()) {
            ObjectNode body = Body.forUpdate(change, live);
            Body.JOB_TTL.copy(target.tree(), body);
            body.withObjectProperty("metadata").put("uid", Meta.uid(live));
            api.sendUnless(Fault.CONFLICT, resource.apply(target.id(), body).metadataOnly(true));
        }
    }

    private JsonNode create() {
        JsonNode created;
        try {
            created = apply(Meta.onlyIfAbsent(Body.forCreate(target)));
        } catch (ApiException e) {
            // An invalid merge with an object that has appeared is refused before the precondition is looked at.
            if (!e.is(Fault.CONFLICT) && !e.is(Fault.INVALID)) {
                throw e;
            }
            return appeared(read().orElseThrow(() -> e));
        }
        return withRelatedObjects(created);
    }

    private JsonNode appeared(JsonNode live) {
        String owner = Marks.owner(live);
        if (Meta.terminating(live)) {
            throw Blocked.terminating(live);
        }
        if (target.directives().createOnly()) {
            return withRelatedObjects(live);
        }
        if (!owner.isEmpty()
                && !owner.equals(options.name())
                && !options.waivers().contains(Check.FOREIGN_OWNER)) {
            throw new ObjectFailure(
                    "ForeignOwner", "the release " + owner + " has created it since this run was planned");
        }
        return withRelatedObjects(update(live));
    }

    private JsonNode update(JsonNode planned) {
        boolean migrates = target.id().is(Kinds.CRD) && CrdMigration.isNeeded(new Crd(planned), new Crd(target.tree()));
        if (!migrates
                && !Body.readsLive(target)
                && ownership.rearranged(change, planned).isEmpty()
                && !ManagedFields.isUntracked(planned)) {
            return applyOrRepair(Body.forUpdate(change, planned));
        }
        if (migrates) {
            new CrdMigration(cluster, target).run();
        }
        Optional<JsonNode> current = read();
        if (current.isEmpty()) {
            if (target.id().is(Kinds.JOB)) {
                throw new ObjectFailure("JobVanished", "it was deleted after this run was planned");
            }
            return create();
        }
        JsonNode live = rearrange(current.get());
        ObjectNode body = Body.forUpdate(change, live);
        if (target.id().is(Kinds.JOB)) {
            body.withObjectProperty("metadata").put("uid", Meta.uid(live));
        } else if (Body.readsLive(target)) {
            Meta.onlyIfStill(live, body);
        }
        JsonNode written = applyOrRepair(body);
        // The server lists the fields of an untracked object only once something has been applied to it.
        return ManagedFields.isUntracked(live)
                ? apply(Body.forUpdate(change, rearrange(read().orElse(written))))
                : written;
    }

    private JsonNode applyOrRepair(ObjectNode body) {
        try {
            return apply(body);
        } catch (ApiException e) {
            if (!e.is(Fault.INVALID)) {
                throw e;
            }
            JsonNode live = read().orElseThrow(() -> e);
            ObjectNode patch = Repairs.patchFor(target.kind(), target.tree(), live, e)
                    .orElseThrow(() -> Sending.withLeftovers(e, live));
            return apply(Body.forUpdate(
                    change, rearrange(api.send(resource.merge(target.id(), Meta.onlyIfStill(live, patch))))));
        }
    }

    private JsonNode rearrange(JsonNode live) {
        return ownership
                .rearranged(change, live)
                .map(fields -> api.send(Ownership.patch(resource, target.id(), live, fields)))
                .orElse(live);
    }

    /** Tools that gather diagnostics follow these, also for an operator that never comes up to report them. */
    private JsonNode withRelatedObjects(JsonNode created) {
        JsonNode related = target.status().path("relatedObjects");
        if (!target.id().is(Kinds.CLUSTER_OPERATOR) || related.isEmpty() || created.has("status")) {
            return created;
        }
        ObjectNode withStatus = (ObjectNode) created.deepCopy();
        ArrayNode references = withStatus.putObject("status").putArray("relatedObjects");
        // OpenShift's CRD requires these even where they are empty, and manifests leave them out.
        related.valueStream()
                .filter(JsonNode::isObject)
                .forEach(reference ->
                        references.addObject().put("group", "").put("name", "").setAll((ObjectNode) reference));
        try {
            return api.send(resource.replaceStatus(target.id(), withStatus));
        } catch (ApiException e) {
            if (e.fault().passing()) {
                throw e;
            }
            return created;
        }
    }

    private JsonNode apply(ObjectNode body) {
        boolean whole = target.id().is(Kinds.JOB)
                || target.id().is(Kinds.CLUSTER_OPERATOR)
                || (options.waits() && target.mayHaveHealth() && !target.id().is(Kinds.CRD));
        return Sending.apply(
                target,
                body,
                tree -> api.send(resource.apply(target.id(), tree).metadataOnly(!whole)),
                forgiving,
                notices);
    }

    private Optional<JsonNode> read() {
        return api.find(resource.get(target.id()));
    }
}
