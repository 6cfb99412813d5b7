package dev.lading.payload.read;

import dev.lading.payload.Json;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens a {@code List}, or a typed one such as a {@code RoleList}. */
final class Lists {
    private Lists() {}

    /** Gives the items of a list and of the lists in it. Anything else is its own only item. */
    static void forEachItem(JsonNode node, Consumer<JsonNode> action) {
        if (node instanceof ObjectNode list && isList(list)) {
            for (JsonNode item : Json.items(list, "/items")) {
                inheritType(list, item);
                forEachItem(item, action);
            }
        } else {
            action.accept(node);
        }
    }

    /** A custom resource may have a kind that ends in List, or a field called items; then it has a name as well. */
    private static boolean isList(ObjectNode object) {
        String kind = Json.text(object, "/kind");
        JsonNode items = object.path("items");
        return (items.isArray() || items.isNull())
                && kind.endsWith("List")
                && (kind.equals("List")
                        || Json.text(object, "/metadata/name").isEmpty()
                        || Json.items(object, "/items").stream().anyMatch(item -> item.has("metadata")));
    }

    /** The items of a typed list, such as a RoleList, need not repeat their type. */
    private static void inheritType(ObjectNode list, JsonNode item) {
        String kind = Json.text(list, "/kind");
        if (item instanceof ObjectNode object
                && !object.has("kind")
                && !object.has("apiVersion")
                && !kind.equals("List")) {
            object.put("apiVersion", Json.text(list, "/apiVersion"));
            object.put("kind", kind.substring(0, kind.length() - "List".length()));
        }
    }
}
