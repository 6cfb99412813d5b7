package dev.lading.applier.fields;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import dev.lading.payload.Sha256;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * Reads and rewrites who owns which field. A rewrite returns the whole new {@code metadata.managedFields}, to be
 * patched in under the object's resourceVersion, or empty when it would change nothing.
 */
public final class ManagedFields {
    /** What the server calls the unknown author of an object that had no managedFields. */
    public static final String UNKNOWN_AUTHOR = "before-first-apply";

    public static final Set<String> DEFAULT_OLD_MANAGERS = Set.of(
            "kubectl",
            "kubectl-client-side-apply",
            "kubectl-create",
            "kubectl-last-applied",
            "helm",
            "Helm",
            "cluster-version-operator",
            "kapp",
            UNKNOWN_AUTHOR);

    private static final Set<String> INTERACTIVE = Set.of(
            "kubectl-edit",
            "kubectl-patch",
            "kubectl-set",
            "kubectl-label",
            "kubectl-annotate",
            "kubectl-replace",
            "kubectl-scale",
            "oc",
            "k9s",
            "headlamp",
            "dashboard",
            "Mozilla");

    private static final int FINGERPRINT_BYTES = 8;

    private ManagedFields() {}

    /** Changes whenever the manager's applied field set does, as when an edit takes a field from it. */
    public static String fingerprint(JsonNode object, String manager) {
        return applied(object, manager)
                .map(entry -> hash(entry.node().path("fieldsV1")))
                .orElse("");
    }

    /**
     * Whether the object has no managedFields. There is then nothing to {@link #fold} until a first apply has made the
     * server list the existing fields: fold that reply and apply again.
     */
    public static boolean isUntracked(JsonNode live) {
        return OwnerEntry.allOf(live).isEmpty();
    }

    /** Makes what old managers set, and what ours set by plain updates, ours: the next apply removes what it omits. */
    public static Optional<ArrayNode> fold(JsonNode live, String manager, Set<String> oldManagers) {
        List<OwnerEntry> entries = new ArrayList<>();
        List<OwnerEntry> folded = new ArrayList<>();
        for (OwnerEntry entry : OwnerEntry.allOf(live)) {
            boolean old = entry.manager().equals(manager) ? !entry.isApply() : oldManagers.contains(entry.manager());
            FieldSet taken = old && entry.subresource().isEmpty() ? adoptable(entry) : FieldSet.EMPTY;
            if (taken.isEmpty()) {
                entries.add(entry);
            } else {
                entries.add(entry.withFields(entry.fields().minus(taken)));
                folded.add(entry.handedTo(manager, OwnerEntry.APPLY).withFields(taken));
            }
        }
        // The first of the merged entries gives its API version to all, and the live one is sure to be served.
        folded.sort(Comparator.comparing(entry -> !entry.apiVersion().equals(Json.text(live, "/apiVersion"))));
        entries.addAll(folded);
        return folded.isEmpty() ? Optional.empty() : Optional.of(OwnerEntry.toJson(entries));
    }

    /** Hands fields that the manager has applied to an heir, so that an apply that omits them keeps their values. */
    public static Optional<ArrayNode> release(JsonNode live, String manager, List<FieldPath> fields, String heir) {
        Optional<OwnerEntry> ours = fields.isEmpty() ? Optional.empty() : applied(live, manager);
        FieldSet given = ours.map(entry -> within(entry.fields(), fields, live)).orElse(FieldSet.EMPTY);
        if (given.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(OwnerEntry.toJson(OwnerEntry.allOf(live).stream()
                .flatMap(entry -> entry.isApplyOf(manager)
                        ? Stream.of(
                                entry.withFields(entry.fields().minus(given)),
                                entry.handedTo(heir, OwnerEntry.UPDATE).withFields(given))
                        : Stream.of(entry))
                .toList()));
    }

    /** Moves entries off API versions that are going away, under which a later apply could not convert them. */
    public static Optional<ArrayNode> retarget(JsonNode live, Set<String> removedApiVersions, String apiVersion) {
        List<OwnerEntry> entries = OwnerEntry.allOf(live);
        List<OwnerEntry> moved = entries.stream()
                .map(entry ->
                        removedApiVersions.contains(entry.apiVersion()) ? entry.withApiVersion(apiVersion) : entry)
                .toList();
        return moved.equals(entries) ? Optional.empty() : Optional.of(OwnerEntry.toJson(moved));
    }

    /** By other manager, the fields outside status that it owns and ours has not applied. */
    public static Map<String, List<String>> foreignFields(JsonNode live, String manager) {
        FieldSet ours = applied(live, manager).map(OwnerEntry::fields).orElse(FieldSet.EMPTY);
        return byOtherManager(
                live, manager, theirs -> theirs.minus(ours).outline().filter(path -> isOwnValue(path, theirs)));
    }

    /** By other manager, the fields that it owns and a forced apply of {@code desired} would change. */
    public static Map<String, List<String>> contested(JsonNode desired, JsonNode live, String manager) {
        return byOtherManager(
                live,
                manager,
                theirs -> theirs.leaves()
                        .filter(path ->
                                !Trees.isAbsent(path.in(desired)) && !Subset.holds(path.in(desired), path.in(live))));
    }

    /** Whether a person is behind the manager. {@code kubectl rollout restart} is left out: undoing it restarts again. */
    public static boolean isInteractive(String manager) {
        return INTERACTIVE.contains(manager);
    }

    /** A map that only holds shared keys is no field of theirs. */
    private static boolean isOwnValue(OwnedPath path, FieldSet theirs) {
        return path.isListItem() || !theirs.hasMembersUnder(path);
    }

    private static FieldSet adoptable(OwnerEntry entry) {
        FieldSet fields = entry.fieldsOutsideStatus();
        // The unknown author is credited with what controllers assigned, which must survive adoption.
        return entry.manager().equals(UNKNOWN_AUTHOR) ? fields.minus(AssignedFields.among(fields)) : fields;
    }

    /** The owned paths that removing one of the fields would take out of the object. */
    private static FieldSet within(FieldSet owned, List<FieldPath> fields, JsonNode live) {
        FieldSet found = FieldSet.EMPTY;
        for (FieldPath field : fields) {
            JsonNode without = live.deepCopy();
            field.remove(without);
            found = found.plus(owned.filter(
                    path -> path.in(without).isMissingNode() && !path.in(live).isMissingNode()));
        }
        return found;
    }

    private static Map<String, List<String>> byOtherManager(
            JsonNode live, String manager, UnaryOperator<FieldSet> select) {
        Map<String, FieldSet> owned = new HashMap<>();
        OwnerEntry.allOf(live).stream()
                .filter(entry -> !entry.manager().equals(manager))
                .forEach(entry -> owned.merge(entry.manager(), entry.fieldsOutsideStatus(), FieldSet::plus));
        Map<String, List<String>> result = new TreeMap<>();
        owned.forEach((other, fields) -> result.put(
                other,
                select.apply(fields).paths().stream().map(OwnedPath::toString).toList()));
        result.values().removeIf(List::isEmpty);
        return result;
    }

    private static Optional<OwnerEntry> applied(JsonNode object, String manager) {
        return OwnerEntry.allOf(object).stream()
                .filter(entry -> entry.isApplyOf(manager))
                .findFirst();
    }

    private static String hash(JsonNode tree) {
        return HexFormat.of().formatHex(Sha256.of(Json.MAPPER.writeValueAsBytes(tree)), 0, FINGERPRINT_BYTES);
    }
}
