package dev.lading.payload.convert;

import static dev.lading.payload.convert.SchemaKeywords.flag;
import static dev.lading.payload.convert.SchemaKeywords.type;

import dev.lading.payload.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The rules on sets and keyed lists, which are stricter now than when many v1beta1 CRDs were generated. */
final class ListTypes {
    private static final String LIST_TYPE = "x-kubernetes-list-type";
    private static final String KEYS = "x-kubernetes-list-map-keys";

    private ListTypes() {}

    static void dropIfInvalid(ObjectNode list, String field, SchemaKeywords.Loss loss) {
        JsonNode items = list.path("items");
        String fault = switch (list.path(LIST_TYPE).stringValue("")) {
            case "set" -> holdsAtoms(items) ? "" : "a set's items must be atomic and not nullable";
            case "map" ->
                isKeyed(items, Json.texts(list, "/" + KEYS))
                        ? ""
                        : "each key of a list must be required or have a default, and not be nullable";
            default -> "";
        };
        if (!fault.isEmpty()) {
            list.remove(List.of(LIST_TYPE, KEYS));
            loss.report(field + "." + LIST_TYPE, fault);
        }
    }

    private static boolean holdsAtoms(JsonNode items) {
        return !flag(items, "nullable")
                && items.path(LIST_TYPE).stringValue("atomic").equals("atomic")
                && (!type(items).equals("object")
                        || Json.text(items, "/x-kubernetes-map-type").equals("atomic"));
    }

    private static boolean isKeyed(JsonNode items, List<String> keys) {
        List<String> required = Json.texts(items, "/required");
        return !keys.isEmpty()
                && !flag(items, "nullable")
                && keys.stream().allMatch(name -> {
                    JsonNode key = items.path("properties").path(name);
                    return key.isObject() && !flag(key, "nullable") && (required.contains(name) || key.has("default"));
                });
    }
}
