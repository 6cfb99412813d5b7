package dev.lading.applier.plan;

import dev.lading.applier.desired.Target;
import dev.lading.applier.fields.FieldChange;
import dev.lading.applier.fields.ManagedFields;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The plan for one object of the payload.
 *
 * @param autoscaled whether an autoscaler decides its replicas
 * @param overrides by field manager, the fields that the write takes back from it
 * @param unchecked why the server could not be asked about the write; empty when it was, or when there is none
 * @param diff filled only in a preview
 */
public record Change(
        Target target,
        Action action,
        Live live,
        boolean autoscaled,
        Map<String, List<String>> overrides,
        String unchecked,
        List<FieldChange> diff,
        List<String> notes) {
    public static Change of(Target target, Action action, Live live) {
        return new Change(target, action, live, false, Map.of(), "", List.of(), List.of());
    }

    public ObjectId id() {
        return target.id();
    }

    /** By interactive field manager, the fields that were added by hand and that no apply removes. */
    public Map<String, List<String>> handEdits() {
        Map<String, List<String>> edits = new TreeMap<>();
        live.found()
                .filter(_ -> action != Action.KEEP && action != Action.UNMANAGED)
                .filter(object -> Json.items(object, "/metadata/managedFields").stream()
                        .anyMatch(entry -> ManagedFields.isInteractive(Json.text(entry, "/manager"))))
                .ifPresent(object -> edits.putAll(ManagedFields.foreignFields(object, Resource.MANAGER)));
        edits.keySet().removeIf(manager -> !ManagedFields.isInteractive(manager));
        edits.replaceAll((manager, fields) -> fields.stream()
                .filter(field -> !overrides.getOrDefault(manager, List.of()).contains(field))
                .toList());
        edits.values().removeIf(List::isEmpty);
        return edits;
    }

    public Change as(Action other) {
        return new Change(target, other, live, autoscaled, overrides, unchecked, diff, notes);
    }

    public Change uncheckedBecause(String reason) {
        return new Change(target, action, live, autoscaled, overrides, reason, diff, notes);
    }

    public Change withDiff(List<FieldChange> fields) {
        return new Change(target, action, live, autoscaled, overrides, unchecked, fields, notes);
    }

    public Change noting(String note) {
        return new Change(
                target,
                action,
                live,
                autoscaled,
                overrides,
                unchecked,
                diff,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    /** Leaves the live object out, because it may be a Secret. */
    @Override
    public String toString() {
        return action + " " + id();
    }
}
