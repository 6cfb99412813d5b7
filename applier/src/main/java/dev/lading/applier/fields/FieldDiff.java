package dev.lading.applier.fields;

import dev.lading.payload.FieldPath;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The fields in which two states of one object differ, without status and what the server keeps in metadata. */
public final class FieldDiff {
    private static final Set<String> IGNORED = Set.of(
            "apiVersion",
            "kind",
            "status",
            "metadata.managedFields",
            "metadata.resourceVersion",
            "metadata.generation",
            "metadata.uid",
            "metadata.creationTimestamp",
            "metadata.selfLink",
            "metadata.deletionTimestamp",
            "metadata.deletionGracePeriodSeconds");

    /** Annotations that hold a copy of the object, or of a token. */
    private static final Set<String> MASKED_ANNOTATIONS = Stream.of(
                    "kubectl.kubernetes.io/last-applied-configuration",
                    "kapp.k14s.io/original",
                    "kapp.k14s.io/original-diff",
                    "openshift.io/token-secret.value")
            .map(key -> FieldPath.child("metadata.annotations", key))
            .collect(Collectors.toUnmodifiableSet());

    private final List<FieldChange> changes = new ArrayList<>();
    private final boolean secret;

    private final UnaryOperator<String> redact;

    private FieldDiff(boolean secret, UnaryOperator<String> redact) {
        this.secret = secret;
        this.redact = redact;
    }

    public static List<FieldChange> between(JsonNode before, JsonNode after) {
        return between(before, after, UnaryOperator.identity());
    }

    /** Values are redacted before they are clipped, since half a secret is not recognised. */
    public static List<FieldChange> between(JsonNode before, JsonNode after, UnaryOperator<String> redact) {
        // The items of a list reply carry no kind, and one of them could be a Secret.
        List<String> kinds = List.of(Json.text(before, "/kind"), Json.text(after, "/kind"));
        FieldDiff diff = new FieldDiff(
                kinds.contains(Kinds.SECRET.kind()) || kinds.stream().allMatch(String::isEmpty), redact);
        diff.compare("", before, after, false);
        return List.copyOf(diff.changes);
    }

    private void compare(String path, JsonNode oldValue, JsonNode newValue, boolean underMask) {
        if (IGNORED.contains(path)) {
            return;
        }
        JsonNode before = Trees.open(oldValue);
        JsonNode after = Trees.open(newValue);
        boolean secretData = secret && (path.equals("data") || path.equals("stringData"));
        boolean masked = underMask || secretData || MASKED_ANNOTATIONS.contains(path);
        if (!underMask && bothAre(JsonNode::isObject, before, after) && !(before.isEmpty() && after.isEmpty())) {
            Set<String> names = new TreeSet<>(before.propertyNames());
            names.addAll(after.propertyNames());
            names.forEach(name -> compare(FieldPath.child(path, name), before.path(name), after.path(name), masked));
        } else if (!masked && before.isArray() && after.isArray()) {
            compareLists(path, before, after);
        } else {
            report(path, before, after, masked);
        }
    }

    private static boolean bothAre(Predicate<JsonNode> shape, JsonNode before, JsonNode after) {
        return (shape.test(before) || Trees.isAbsent(before)) && (shape.test(after) || Trees.isAbsent(after));
    }

    private void compareLists(String path, JsonNode before, JsonNode after) {
        Map<String, JsonNode> oldItems = byName(before);
        Map<String, JsonNode> newItems = byName(after);
        if (oldItems.size() == before.size() && newItems.size() == after.size()) {
            compareByName(path, oldItems, newItems);
        } else if (before.size() == after.size()) {
            IntStream.range(0, before.size())
                    .forEach(i -> compare(path + "[" + i + "]", before.path(i), after.path(i), false));
        } else {
            compareAroundCommonEnds(path, before, after);
        }
    }

    private void compareByName(String path, Map<String, JsonNode> before, Map<String, JsonNode> after) {
        Set<String> names = new LinkedHashSet<>(before.keySet());
        names.addAll(after.keySet());
        for (String name : names) {
            compareItems(
                    path + "[name=" + name + "]",
                    before.getOrDefault(name, MissingNode.getInstance()),
                    after.getOrDefault(name, MissingNode.getInstance()));
        }
        // Order matters among init containers and environment variables.
        List<String> oldOrder =
                before.keySet().stream().filter(after::containsKey).toList();
        List<String> newOrder =
                after.keySet().stream().filter(before::containsKey).toList();
        if (!oldOrder.equals(newOrder)) {
            changes.add(Excerpts.of(
                    path + "[*].name",
                    Json.MAPPER.writeValueAsString(oldOrder),
                    Json.MAPPER.writeValueAsString(newOrder)));
        }
    }

    /** So that one inserted argument or rule does not show as a change to all that follow it. */
    private void compareAroundCommonEnds(String path, JsonNode before, JsonNode after) {
        int oldEnd = before.size();
        int newEnd = after.size();
        while (oldEnd > 0 && newEnd > 0 && Trees.same(before.path(oldEnd - 1), after.path(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        JsonNode missing = MissingNode.getInstance();
        for (int i = 0; i < Math.max(oldEnd, newEnd); i++) {
            compareItems(
                    path + "[" + i + "]", i < oldEnd ? before.path(i) : missing, i < newEnd ? after.path(i) : missing);
        }
    }

    /** An item that comes or goes is one change. */
    private void compareItems(String path, JsonNode before, JsonNode after) {
        if (before.isMissingNode() || after.isMissingNode()) {
            report(path, before, after, false);
        } else {
            compare(path, before, after, false);
        }
    }

    private void report(String path, JsonNode before, JsonNode after, boolean masked) {
        if (Trees.same(before, after) || (Trees.isAbsent(before) && Trees.isAbsent(after))) {
            return;
        }
        changes.add(Excerpts.of(path, show(before, masked, "*** (before)"), show(after, masked, "*** (after)")));
    }

    private @Nullable String show(JsonNode value, boolean masked, String mask) {
        if (value.isMissingNode()) {
            return null;
        }
        return masked ? mask : redact.apply(value.toString());
    }

    /** Smaller than the list unless every item has a name of its own. */
    private static Map<String, JsonNode> byName(JsonNode list) {
        Map<String, JsonNode> items = new LinkedHashMap<>();
        list.values().stream()
                .filter(item -> item.path("name").isString())
                .forEach(item -> items.put(Json.text(item, "/name"), item));
        return items;
    }
}
