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
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes one object. It trusts the plan only as far as the server can enforce: a create fails if the object has
 * appeared, and an update or a delete names the UID that was planned for.
 */
public final class ObjectWriter {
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
            ObjectNode body = bodyFor(live);
            Body.JOB_TTL.copy(target.tree(), body);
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

    private JsonNode update(JsonNode known) {
        try {
            return needsPreparing(known) ? prepareAndApply(known) : applyOrRepair(known, bodyFor(known));
        } catch (ApiException e) {
            // The server calls the UID of a deleted object a conflict, and that of a replaced one invalid.
            if (!e.is(Fault.CONFLICT) && !e.is(Fault.INVALID) && !e.lacksObject()) {
                throw e;
            }
            Optional<JsonNode> now = read();
            if (now.filter(live -> isSame(live, known)).isPresent()) {
                throw e;
            }
            if (target.id().is(Kinds.JOB)) {
                throw new ObjectFailure("JobVanished", "it was deleted after this run was planned");
            }
            return now.map(this::appeared).orElseGet(this::create);
        }
    }

    private boolean needsPreparing(JsonNode known) {
        return migrates(known)
                || Body.readsLive(target)
                || ownership.rearranged(change, known).isPresent()
                || ManagedFields.isUntracked(known);
    }

    private boolean migrates(JsonNode known) {
        return target.id().is(Kinds.CRD) && new Crd(known).mustMigrateTo(new Crd(target.tree()));
    }

    private JsonNode prepareAndApply(JsonNode known) {
        if (migrates(known)) {
            new CrdMigration(api, target).run();
        }
        JsonNode live = rearrange(reread(known));
        ObjectNode body = bodyFor(live);
        if (!target.directives().ignoreFields().isEmpty() && !target.id().is(Kinds.JOB)) {
            Meta.onlyIfStill(live, body);
        }
        JsonNode written = applyOrRepair(live, body);
        // The server lists the fields of an untracked object only once something has been applied to it.
        return ManagedFields.isUntracked(live) ? apply(bodyFor(rearrange(reread(live)))) : written;
    }

    private JsonNode applyOrRepair(JsonNode known, ObjectNode body) {
        try {
            return apply(body);
        } catch (ApiException e) {
            if (!e.is(Fault.INVALID)) {
                throw e;
            }
            JsonNode live = reread(known);
            ObjectNode patch = Repairs.patchFor(target.kind(), target.tree(), live, e)
                    .orElseThrow(() -> Sending.withLeftovers(e, live));
            return apply(bodyFor(rearrange(api.send(resource.merge(target.id(), Meta.onlyIfStill(live, patch))))));
        }
    }

    /** With the UID, a write that is held up on its way cannot bring back an object that was deleted meanwhile. */
    private ObjectNode bodyFor(JsonNode live) {
        ObjectNode body = Body.forUpdate(change, live);
        body.withObjectProperty("metadata").put("uid", Meta.uid(live));
        return body;
    }

    private JsonNode rearrange(JsonNode live) {
        return ownership
                .rearranged(change, live)
                .map(fields -> api.send(Ownership.patch(resource, target.id(), live, fields)))
                .orElse(live);
    }

    private JsonNode withRelatedObjects(JsonNode created) {
        return RelatedObjects.seed(api, resource, target, created);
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

    private JsonNode reread(JsonNode known) {
        return read().filter(live -> isSame(live, known))
                .orElseThrow(() -> new ApiException(Fault.CONFLICT, "it was deleted while it was being written"));
    }

    private static boolean isSame(JsonNode one, JsonNode other) {
        return Meta.uid(one).equals(Meta.uid(other));
    }
}
