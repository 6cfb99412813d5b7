package dev.lading.applier.plan;

import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.fields.Subset;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.state.Entry;
import dev.lading.payload.Kinds;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Whether a live object is still as Lading wrote it. Anything short of proof counts against it. */
public enum Drift {
    NONE,
    FOUND,
    /** Its metadata cannot tell; ask again with the whole object. */
    UNSURE;

    /**
     * The payload must be as it was at that write. An edit takes the fields it changes away from Lading's field manager,
     * and moves the generation, so metadata alone settles most cases.
     */
    public static Drift of(Target target, Entry.Observed written, JsonNode live, boolean autoscaled) {
        if (!written.uid().equals(Meta.uid(live)) || Meta.terminating(live)) {
            return FOUND;
        }
        if (!autoscaled && hasCededReplicas(target, live)) {
            return FOUND;
        }
        // No hash of a Secret's values is kept, so they are compared every time.
        boolean secret = target.id().is(Kinds.SECRET);
        if (!secret && written.resourceVersion().equals(Meta.resourceVersion(live))) {
            return NONE;
        }
        boolean ownsTheSame = written.ownership().equals(ManagedFields.fingerprint(live, Resource.MANAGER));
        if (ownsTheSame && written.generation() > 0 && written.generation() == Meta.generation(live)) {
            return NONE;
        }
        if (!ownsTheSame && !autoscaled && target.directives().ignoreFields().isEmpty()) {
            return FOUND;
        }
        if (Meta.metadataOnly(live)) {
            return UNSURE;
        }
        ObjectNode enforced = enforced(target, autoscaled);
        if (!Target.isCustom(target.kind()) && !target.id().is(Kinds.CRD)) {
            Quantities.respell(enforced.path("spec"), live.path("spec"));
        }
        return Subset.holds(enforced, live) ? NONE : FOUND;
    }

    /** As Lading does for an autoscaler, which may have gone since without touching the workload. */
    private static boolean hasCededReplicas(Target target, JsonNode live) {
        return Kinds.WORKLOADS.contains(target.kind())
                && target.tree().at("/spec/replicas").isNumber()
                && !Managers.of(live, "spec.replicas").contains(Resource.MANAGER)
                && enforced(target, false).at("/spec/replicas").isNumber();
    }

    /** The part of a manifest that Lading holds the cluster to. */
    static ObjectNode enforced(Target target, boolean autoscaled) {
        ObjectNode tree = target.manifest().tree().deepCopy();
        target.directives().ignoreFields().forEach(path -> path.remove(tree));
        if (autoscaled) {
            Autoscalers.REPLICAS.remove(tree);
        }
        return tree;
    }
}
