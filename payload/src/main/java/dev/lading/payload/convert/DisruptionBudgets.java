package dev.lading.payload.convert;

import tools.jackson.databind.JsonNode;

/** PodDisruptionBudget, from v1beta1 to v1. */
final class DisruptionBudgets {
    private DisruptionBudgets() {}

    static void toV1(Draft draft) {
        JsonNode selector = draft.spec().path("selector");
        if (selector.isObject()
                && selector.path("matchLabels").isEmpty()
                && selector.path("matchExpressions").isEmpty()) {
            draft.refuse(
                    "spec.selector",
                    "an empty selector matches no Pod in policy/v1beta1, but every Pod of the namespace in policy/v1",
                    "Name the Pods, remove the selector to match none, or write policy/v1 to match all");
        }
    }
}
