package dev.lading.bench.faults;

import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/**
 * One state of an object. Revisions are etcd's, so in a sandbox they order changes across kinds.
 *
 * @param earliest with {@code latest}, the bounds of the revision at which the object came into this state. They
 *     differ only after a gap in the watch
 */
record Sighting(Kind kind, JsonNode object, boolean deleted, long earliest, long latest) {
    String name() {
        return Json.text(object, "/metadata/name");
    }

    String uid() {
        return Json.text(object, "/metadata/uid");
    }

    String id() {
        return kind.plural() + "/" + name();
    }

    static long revision(JsonNode object) {
        return object.at("/metadata/resourceVersion").asLong(0);
    }
}
