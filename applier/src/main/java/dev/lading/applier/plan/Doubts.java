package dev.lading.applier.plan;

import dev.lading.applier.health.Replicas;
import dev.lading.applier.state.Entry;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Pods;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Why a dropped object may still be in use, by something whose needs cannot be seen. */
final class Doubts {
    private final Map<String, ObjectId> unreadByComponent = new HashMap<>();
    private final Map<String, ObjectId> unreadByNamespace = new HashMap<>();
    private final Map<ObjectId, ObjectId> users = new HashMap<>();
    private final Map<String, ObjectId> halfRolledByNamespace = new HashMap<>();

    Doubts(List<Dropped> dropped, List<Change> lagging) {
        // What an object that was left behind needs was left with it.
        dropped.stream()
                .filter(one ->
                        one.live() instanceof Live.Unknown && !one.entry().is(Entry.Flag.LEFT_BEHIND))
                .forEach(unread -> {
                    unreadByComponent.putIfAbsent(unread.entry().component(), unread.id());
                    unreadByNamespace.putIfAbsent(unread.id().namespace(), unread.id());
                });
        unreadByComponent.remove("");
        unreadByNamespace.remove("");
        lagging.forEach(workload -> workload.live().found().ifPresent(live -> {
            Pods.references(live).forEach(used -> users.putIfAbsent(used, workload.id()));
            if (Replicas.mayIncludeOld(live)) {
                halfRolledByNamespace.putIfAbsent(workload.id().namespace(), workload.id());
            }
        }));
    }

    Optional<String> about(Entry entry) {
        ObjectId id = entry.id();
        // The plan has taken the replicas back from it already.
        if (id.is(Kinds.HORIZONTAL_POD_AUTOSCALER)) {
            return Optional.empty();
        }
        return Optional.ofNullable(unreadByComponent.get(entry.component()))
                .or(() -> Optional.ofNullable(unreadByNamespace.get(id.namespace())))
                .map(unread -> unread + " cannot be read, and may need it")
                .or(() -> userAmongOldPods(id).map(workload -> "old Pods of " + workload + " may still use it"));
    }

    /** Once a workload has its new template, it no longer shows what the Pods of earlier ones use. */
    private Optional<ObjectId> userAmongOldPods(ObjectId id) {
        return Optional.ofNullable(users.get(id))
                .or(() -> Optional.ofNullable(halfRolledByNamespace.get(id.namespace()))
                        .filter(_ -> id.is(Kinds.CONFIG_MAP) || id.is(Kinds.SERVICE_ACCOUNT)));
    }
}
