package dev.lading.applier.fields;

import dev.lading.payload.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One entry of {@code metadata.managedFields}. */
record OwnerEntry(JsonNode node) {
    static final String APPLY = "Apply";
    static final String UPDATE = "Update";

    static List<OwnerEntry> allOf(JsonNode object) {
        return Json.items(object, "/metadata/managedFields").stream()
                .filter(JsonNode::isObject)
                .map(OwnerEntry::new)
                .toList();
    }

    /** An entry for the same API version and time as this one. */
    OwnerEntry handedTo(String manager, String operation) {
        return edit(copy -> copy.put("manager", manager).put("operation", operation));
    }

    OwnerEntry withFields(FieldSet fields) {
        return edit(copy -> copy.set("fieldsV1", fields.toJson()));
    }

    OwnerEntry withApiVersion(String apiVersion) {
        return edit(copy -> copy.put("apiVersion", apiVersion));
    }

    String manager() {
        return Json.text(node, "/manager");
    }

    String apiVersion() {
        return Json.text(node, "/apiVersion");
    }

    String subresource() {
        return Json.text(node, "/subresource");
    }

    boolean isApply() {
        return Json.text(node, "/operation").equals(APPLY);
    }

    boolean isApplyOf(String manager) {
        return isApply() && manager().equals(manager) && subresource().isEmpty();
    }

    FieldSet fields() {
        return FieldSet.fromJson(node.path("fieldsV1"));
    }

    /** Before Kubernetes 1.22 an entry does not name its subresource, so status is also told by its path. */
    FieldSet fieldsOutsideStatus() {
        return subresource().equals("status") ? FieldSet.EMPTY : fields().filter(path -> !path.isUnder("f:status"));
    }

    /** The list to send. The server would keep only one of two entries with the same identity, so those are merged. */
    static ArrayNode toJson(List<OwnerEntry> entries) {
        Map<List<String>, OwnerEntry> merged = new LinkedHashMap<>();
        entries.forEach(entry -> merged.merge(
                entry.identity(),
                entry,
                (one, other) -> one.withFields(one.fields().plus(other.fields()))));
        ArrayNode list = Json.object().arrayNode();
        merged.values().stream()
                .filter(entry -> !entry.node.path("fieldsV1").isEmpty())
                .forEach(entry -> list.add(entry.node.deepCopy()));
        return list;
    }

    private List<String> identity() {
        return List.of(manager(), subresource(), isApply() ? APPLY : apiVersion());
    }

    private OwnerEntry edit(Consumer<ObjectNode> change) {
        ObjectNode copy = (ObjectNode) node.deepCopy();
        change.accept(copy);
        return new OwnerEntry(copy);
    }
}
