package dev.lading.applier.plan;

import dev.lading.payload.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Who has set one field of a live object, for which its metadata is enough. */
public final class Managers {
    private Managers() {}

    /** The field is a path of plain keys, such as {@code spec.clusterIP}. */
    public static List<String> of(JsonNode live, String field) {
        String pointer = "/fieldsV1/f:" + field.replace(".", "/f:");
        return Json.items(live, "/metadata/managedFields").stream()
                .filter(entry -> entry.at(pointer).isObject())
                .map(entry -> Json.text(entry, "/manager"))
                .toList();
    }
}
