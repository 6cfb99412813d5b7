package dev.lading.applier.kube;

import dev.lading.payload.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The server-owned metadata of a live object. */
public final class Meta {
    private Meta() {}

    public static String uid(JsonNode object) {
        return object.path("metadata").path("uid").stringValue("");
    }

    public static String resourceVersion(JsonNode object) {
        return object.path("metadata").path("resourceVersion").stringValue("");
    }

    /** Zero for kinds that count no generations. */
    public static long generation(JsonNode object) {
        return object.path("metadata").path("generation").longValue(0);
    }

    public static boolean terminating(JsonNode object) {
        return object.path("metadata").hasNonNull("deletionTimestamp");
    }

    /** What keeps an object from going: its finalizers, and a Namespace's own. */
    public static List<String> finalizers(JsonNode object) {
        return Stream.concat(
                        Json.texts(object, "/metadata/finalizers").stream(),
                        Json.texts(object, "/spec/finalizers").stream())
                .toList();
    }

    public static boolean metadataOnly(JsonNode object) {
        return Json.text(object, "/kind").equals("PartialObjectMetadata");
    }

    /** Makes a write of {@code body} fail with a conflict unless the object is still as in {@code live}. */
    public static ObjectNode onlyIfStill(JsonNode live, ObjectNode body) {
        body.withObjectProperty("metadata").put("resourceVersion", resourceVersion(live));
        return body;
    }

    /**
     * Makes an apply of {@code body} fail with a conflict if the object exists. No object has this resourceVersion, and
     * the server compares it only with an object that is there.
     */
    public static ObjectNode onlyIfAbsent(ObjectNode body) {
        body.withObjectProperty("metadata").put("resourceVersion", "1");
        return body;
    }
}
