package dev.lading.payload.convert;

import dev.lading.payload.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Admission webhook configurations, from v1beta1 to v1. */
final class Webhooks {
    private Webhooks() {}

    static void toV1(Draft draft) {
        Set<String> names = new HashSet<>();
        List<ObjectNode> webhooks = Trees.objects(draft.tree(), "/webhooks");
        for (int i = 0; i < webhooks.size(); i++) {
            ObjectNode webhook = webhooks.get(i);
            String field = "webhooks[" + i + "]";
            Trees.setDefault(webhook, "failurePolicy", "Ignore");
            Trees.setDefault(webhook, "matchPolicy", "Exact");
            Trees.setDefault(webhook, "timeoutSeconds", 30);
            defaultReviewVersions(webhook, "admissionReviewVersions");
            declareSideEffects(draft, webhook, field + ".sideEffects");
            if (!names.add(Json.text(webhook, "/name"))) {
                draft.refuse(field + ".name", "v1 does not let two webhooks share a name", "Rename one of them");
            }
        }
    }

    /** A webhook that names no version understands v1beta1 reviews, which servers still send. */
    static void defaultReviewVersions(ObjectNode webhook, String field) {
        if (webhook.path(field).isEmpty()) {
            webhook.putArray(field).add("v1beta1");
        }
    }

    private static void declareSideEffects(Draft draft, ObjectNode webhook, String field) {
        switch (Json.text(webhook, "/sideEffects")) {
            case "Some" ->
                draft.refuse(
                        field,
                        "v1 calls every webhook on dry runs, and this one says that it has side effects",
                        "Make the webhook honour dryRun, then set sideEffects: NoneOnDryRun");
            case "", "Unknown" -> {
                webhook.put("sideEffects", "NoneOnDryRun");
                draft.adjusted(
                        field,
                        "v1 has no Unknown, so this becomes NoneOnDryRun: dry runs will call the webhook",
                        "Check that it changes nothing on a dry run, then set sideEffects");
            }
            default -> {}
        }
    }
}
