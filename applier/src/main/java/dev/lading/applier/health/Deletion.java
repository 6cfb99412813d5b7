package dev.lading.applier.health;

import dev.lading.applier.kube.Meta;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Says what holds an object that is being deleted. */
public final class Deletion {
    private Deletion() {}

    public static String describe(JsonNode live) {
        List<String> finalizers = Meta.finalizers(live);
        if (finalizers.isEmpty()) {
            return "is being deleted";
        }
        return "is being deleted, held by finalizer" + (finalizers.size() > 1 ? "s " : " ")
                + String.join(", ", finalizers);
    }
}
