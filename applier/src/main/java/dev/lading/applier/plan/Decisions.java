package dev.lading.applier.plan;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.fields.Subset;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Options;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Home;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Decides what to do about one object, reading more of it only when its metadata leaves the question open. */
public final class Decisions {
    private final Cluster cluster;
    private final Options options;
    private final Inventory inventory;
    private final Set<ObjectId> unmanaged;
    private final Autoscalers autoscalers;

    public Decisions(Cluster cluster, Desired desired, Installed installed, Options options) {
        this.cluster = cluster;
        this.options = options;
        this.inventory = installed.inventory();
        this.unmanaged = installed.unmanaged();
        this.autoscalers = new Autoscalers(
                cluster,
                desired,
                id -> options.waits()
                        && desired.policy().prunes()
                        && inventory
                                .find(id)
                                .filter(entry -> !entry.is(Entry.Flag.KEEP) && !entry.is(Entry.Flag.LEFT_BEHIND))
                                .isPresent()
                        && !isAmong(unmanaged, id));
    }

    /** An override of a cluster-scoped object holds whatever namespace it gives. */
    public static boolean isAmong(Set<ObjectId> unmanaged, ObjectId id) {
        return unmanaged.contains(id)
                || (id.namespace().isEmpty()
                        && unmanaged.stream()
                                .anyMatch(other ->
                                        other.is(id.groupKind()) && other.name().equals(id.name())));
    }

    public Change decide(Target target, Live live) {
        if (isAmong(unmanaged, target.id())) {
            return Change.of(target, Action.UNMANAGED, live);
        }
        if (target.directives().delete()) {
            // Not even an annotation deletes the namespace that holds every release's state.
            boolean spared = live instanceof Live.Absent || target.id().equals(Home.ID);
            return Change.of(target, spared ? Action.UNCHANGED : Action.DELETE, live);
        }
        Entry entry = inventory.find(target.id()).orElse(Entry.blank(target.id()));
        Optional<JsonNode> existing = live.found().filter(object -> !Meta.terminating(object));
        if (existing.isPresent() && target.directives().createOnly()) {
            return Change.of(target, Action.KEEP, live).noting("create-only");
        }
        if (target.id().is(Kinds.JOB)) {
            return JobRuns.decide(target, entry, live, options.name());
        }
        if (existing.isEmpty()) {
            return Change.of(
                    target,
                    live instanceof Live.Unknown && !entry.hash().isEmpty() ? Action.UPDATE : Action.CREATE,
                    live);
        }
        Change change = existing(target, entry, existing.get());
        if (target.id().is(Kinds.PERSISTENT_VOLUME_CLAIM) && change.action().writes()) {
            JsonNode claim = whole(target, change.live().found().orElseThrow());
            change = existing(Claims.noSmallerThan(claim, target), entry, claim);
        }
        return options.removesHandEdits()
                        && change.action() == Action.UNCHANGED
                        && !change.handEdits().isEmpty()
                ? change.as(Action.REPAIR)
                : change;
    }

    /** The whole object, given its metadata. If it cannot be read now, the metadata must do. */
    public JsonNode whole(Target target, JsonNode live) {
        if (!Meta.metadataOnly(live)) {
            return live;
        }
        return Survey.served(target, cluster.discovery())
                .served()
                .flatMap(resource -> Live.read(() -> cluster.api().find(resource.get(target.id())))
                        .found())
                .orElse(live);
    }

    private Change existing(Target target, Entry entry, JsonNode seen) {
        boolean sameContent = entry.hash().equals(target.hash()) && !entry.is(Entry.Flag.PENDING);
        if (sameContent && Drift.of(target, entry.observed(), seen, false) == Drift.NONE) {
            return Change.of(target, Action.UNCHANGED, new Live.Present(seen));
        }
        boolean autoscaled = autoscalers.scale(target);
        boolean edited = !entry.observed().ownership().equals(ManagedFields.fingerprint(seen, Resource.MANAGER));
        boolean wholeNeeded = sameContent
                || edited
                || target.id().is(Kinds.CRD)
                || !target.directives().ignoreFields().isEmpty();
        JsonNode live = wholeNeeded ? whole(target, seen) : seen;
        Action action;
        if (!isOurs(entry, live, options.name())) {
            action = Action.ADOPT;
        } else if (!entry.hash().equals(target.hash())) {
            action = Action.UPDATE;
        } else if (sameContent && Drift.of(target, entry.observed(), live, autoscaled) == Drift.NONE) {
            action = Action.UNCHANGED;
        } else {
            // If nobody else has touched a Secret's values, it is the payload's that changed.
            action = target.id().is(Kinds.SECRET) && !edited && !Subset.holds(Drift.enforced(target, false), live)
                    ? Action.UPDATE
                    : Action.REPAIR;
        }
        Map<String, List<String>> overrides = action.writes() && !Meta.metadataOnly(live)
                ? ManagedFields.contested(Drift.enforced(target, autoscaled), live, Resource.MANAGER)
                : Map.of();
        return new Change(target, action, new Live.Present(live), autoscaled, overrides, "", List.of(), List.of());
    }

    /**
     * Whether this is the object that the entry records. After a crash between a write and its record, the intent and
     * Lading's own field manager stand in for the UID.
     */
    static boolean isRecorded(Entry entry, JsonNode live) {
        return entry.observed().uid().equals(Meta.uid(live))
                || (entry.is(Entry.Flag.PENDING)
                        && !ManagedFields.fingerprint(live, Resource.MANAGER).isEmpty());
    }

    /** An edit that only removed the owner mark is drift like any other. */
    static boolean isOurs(Entry entry, JsonNode live, String release) {
        return isRecorded(entry, live)
                && (Marks.owner(live).isEmpty() || Marks.owner(live).equals(release));
    }
}
