package dev.lading.applier.health;

import dev.lading.payload.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An object that is being deleted, and what holds it. */
public final class Deletion {
    private Deletion() {}

    public static boolean isUnderWay(JsonNode live) {
        return !Json.text(live, "/metadata/deletionTimestamp").isEmpty();
    }

    public static String describe(JsonNode live) {
        // A Namespace keeps its own finalizer in its spec.
        List<String> finalizers = Stream.of("/metadata/finalizers", "/spec/finalizers")
                .flatMap(pointer -> Json.texts(live, pointer).stream())
                .toList();
        if (finalizers.isEmpty()) {
            return "is being deleted";
        }
        return "is being deleted, held by finalizer" + (finalizers.size() > 1 ? "s " : " ")
                + String.join(", ", finalizers);
    }
}
