package dev.lading.applier.write;

import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Autoscalers;
import dev.lading.applier.plan.Change;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The changes of field ownership that must come before an apply. */
public record Ownership(Options options) {
    /** Keeps a value that Lading has stopped applying, until whoever decides it next writes it. */
    private static final String HEIR = "lading-handover";

    private static final Set<GroupKind> SCALABLE =
            Set.of(Kinds.DEPLOYMENT, Kinds.STATEFUL_SET, Kinds.REPLICA_SET, Kinds.REPLICATION_CONTROLLER);

    /** The new {@code managedFields}; empty when they are as they should be. */
    public Optional<ArrayNode> rearranged(Change change, JsonNode live) {
        Optional<ArrayNode> folded = ManagedFields.fold(live, Resource.MANAGER, absorbed(change, live));
        if (!leavesReplicasToOthers(change)) {
            return folded;
        }
        ObjectNode after = (ObjectNode) live.deepCopy();
        folded.ifPresent(entries -> after.withObjectProperty("metadata").set("managedFields", entries));
        return ManagedFields.release(after, Resource.MANAGER, List.of(Autoscalers.REPLICAS), HEIR)
                .or(() -> folded);
    }

    /** The managers whose fields become Lading's, so that those which the manifest lacks are removed. */
    public Set<String> absorbed(Change change, JsonNode live) {
        Set<String> managers = new HashSet<>();
        if (change.action() != Action.UPDATE && change.action() != Action.REPAIR) {
            // Lading has applied it before and only lost the record: what others have added since is theirs.
            boolean adoptedBefore =
                    !ManagedFields.fingerprint(live, Resource.MANAGER).isEmpty();
            managers.addAll(adoptedBefore ? Set.of(ManagedFields.UNKNOWN_AUTHOR) : options.oldManagers());
        }
        if (options.removesHandEdits()) {
            Json.items(live, "/metadata/managedFields").stream()
                    .map(entry -> Json.text(entry, "/manager"))
                    .filter(ManagedFields::isInteractive)
                    .forEach(managers::add);
        }
        return managers;
    }

    /** Dropping the field would reset the workload to one Pod. */
    private static boolean leavesReplicasToOthers(Change change) {
        return change.autoscaled()
                || (SCALABLE.contains(change.target().kind())
                        && Autoscalers.REPLICAS.find(change.target().tree()).isEmpty());
    }

    static Request patch(Resource resource, ObjectId id, JsonNode live, ArrayNode managedFields) {
        ObjectNode patch = Meta.onlyIfStill(live, Json.object());
        patch.withObjectProperty("metadata").set("managedFields", managedFields);
        return resource.merge(id, patch);
    }
}
