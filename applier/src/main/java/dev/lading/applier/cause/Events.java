package dev.lading.applier.cause;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The Events about one object, found by its UID so that a namesake's do not count. */
final class Events {
    private static final GroupKind EVENT = new GroupKind("", "Event");

    private Events() {}

    /** Newest first. */
    static List<JsonNode> about(JsonNode object, Lookup lookup) {
        String uid = Json.text(object, "/metadata/uid");
        if (uid.isEmpty()) {
            return List.of();
        }
        // Events about cluster-scoped objects are kept in the default namespace.
        String namespace = object.at("/metadata/namespace").stringValue("default");
        return lookup.list(EVENT, namespace, "", "involvedObject.uid=" + uid).stream()
                .sorted(Comparator.comparing(Events::time))
                .toList()
                .reversed();
    }

    static Optional<JsonNode> latestWarning(JsonNode object, Lookup lookup) {
        return about(object, lookup).stream().filter(Events::isWarning).findFirst();
    }

    static boolean isWarning(JsonNode event) {
        return Json.text(event, "/type").equals("Warning");
    }

    static String reason(JsonNode event) {
        return Json.text(event, "/reason");
    }

    static String message(JsonNode event) {
        return Json.text(event, "/message");
    }

    private static String time(JsonNode event) {
        return Stream.of("/series/lastObservedTime", "/lastTimestamp", "/eventTime", "/metadata/creationTimestamp")
                .map(pointer -> Json.text(event, pointer))
                .filter(time -> !time.isEmpty())
                .findFirst()
                .orElse("");
    }
}
