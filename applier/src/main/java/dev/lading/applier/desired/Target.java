package dev.lading.applier.desired;

import dev.lading.applier.health.Health;
import dev.lading.payload.Directives;
import dev.lading.payload.FieldPath;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Scopes;
import dev.lading.payload.Slot;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One object that the release wants.
 *
 * @param manifest as it is sent
 * @param modern the same under its kind's current API version, which is the shape that rules read
 * @param convertedFrom the apiVersion that its author wrote, when the cluster does not serve that; else empty
 * @param status what the manifest said of its status, which is never applied
 * @param size of its JSON, in bytes
 */
public record Target(
        ObjectId id,
        Manifest manifest,
        Manifest modern,
        Slot slot,
        Directives directives,
        String convertedFrom,
        JsonNode status,
        String hash,
        int size) {
    private static final Scopes BUILT_IN = Scopes.of(List.of());

    public GroupKind kind() {
        return id.groupKind();
    }

    public ObjectNode tree() {
        return modern.tree();
    }

    public int level() {
        return slot.level();
    }

    /** What progress is grouped by: the component, or else the namespace. */
    public String component() {
        if (!slot.component().isEmpty()) {
            return slot.component();
        }
        return id.namespace().isEmpty() ? "cluster" : id.namespace();
    }

    /** Whether the rest of its component waits for it. */
    public boolean isGate() {
        return slot.levelled() && !directives.delete() && (id.is(Kinds.JOB) || id.is(Kinds.CLUSTER_OPERATOR));
    }

    /** Whether its live form can say that it is not ready. */
    public boolean mayHaveHealth() {
        return directives.waits()
                && !directives.delete()
                && (directives.readyWhen() != null || Health.hasRule(kind()) || isCustom(kind()));
    }

    /** Whether a kind is not one of Kubernetes' own. */
    public static boolean isCustom(GroupKind kind) {
        return BUILT_IN.namespaced(kind).isEmpty();
    }

    /** For a ClusterOperator, the version expected of each operand. */
    public Map<String, String> operatorVersions() {
        return id.is(Kinds.CLUSTER_OPERATOR) ? Preparation.versions(status) : Map.of();
    }

    /** For a Job, what tells one run from another. */
    public String jobContent() {
        return manifest.annotation(Marks.JOB_CONTENT);
    }

    /** With the namespace that its kind's scope calls for. */
    public Target placed(boolean namespaced, String defaultNamespace) {
        Manifest placed = Scopes.place(manifest, namespaced, defaultNamespace);
        return new Target(
                placed.id(),
                placed,
                placed,
                slot,
                directives,
                convertedFrom,
                status,
                Digests.of(Digests.hashable(placed)),
                size);
    }

    Target edit(Consumer<ObjectNode> change) {
        Manifest edited = manifest.edit(change);
        return new Target(
                id,
                edited,
                modern,
                slot,
                directives,
                convertedFrom,
                status,
                Digests.of(Digests.hashable(edited)),
                size);
    }

    /** As if the field were among its {@code lading.dev/ignore-fields}. */
    public Target ignoring(FieldPath field) {
        return with(directives.withIgnoreFields(Stream.concat(directives.ignoreFields().stream(), Stream.of(field))
                .toList()));
    }

    Target with(Directives other) {
        return new Target(id, manifest, modern, slot, other, convertedFrom, status, hash, size);
    }

    @Override
    public String toString() {
        return manifest.toString();
    }
}
