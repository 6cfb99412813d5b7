package dev.lading.payload.convert;

import dev.lading.payload.Json;
import tools.jackson.databind.node.ObjectNode;

/** RBAC subjects, from v1alpha1 to v1. */
final class Bindings {
    private Bindings() {}

    static void alphaToV1(Draft draft) {
        for (ObjectNode subject : Trees.objects(draft.tree(), "/subjects")) {
            // v1 has apiGroup in its place, and defaults it from the subject's kind.
            subject.remove("apiVersion");
            if (Json.text(subject, "/kind").equals("User")
                    && Json.text(subject, "/name").equals("*")) {
                subject.put("kind", "Group").put("name", "system:authenticated");
            }
        }
    }
}
