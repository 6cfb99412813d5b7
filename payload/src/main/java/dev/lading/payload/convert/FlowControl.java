package dev.lading.payload.convert;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** PriorityLevelConfiguration, between its versions. A FlowSchema is the same in all of them. */
final class FlowControl {
    private static final String SHARES = "nominalConcurrencyShares";
    private static final String SHARES_BEFORE_BETA3 = "assuredConcurrencyShares";
    private static final String KEEP_ZERO = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares";

    private FlowControl() {}

    static void toV1(Draft draft) {
        ObjectNode limited = Trees.objectAt(draft.spec(), "limited");
        Trees.move(limited, SHARES_BEFORE_BETA3, limited, SHARES);
        // Before v1, zero asked for the default.
        if (isZero(limited.path(SHARES))
                && !draft.tree().at("/metadata/annotations").has(KEEP_ZERO)) {
            limited.remove(SHARES);
        }
    }

    static void toBeta3(Draft draft) {
        if (isZero(draft.spec().path("limited").path(SHARES))) {
            refuse(draft, "spec.limited." + SHARES, "read zero shares as 30");
        }
    }

    /** Only servers before 1.26 lack v1beta3, and they neither lend nor borrow seats. */
    static void toBeta2(Draft draft) {
        toBeta3(draft);
        ObjectNode limited = Trees.objectAt(draft.spec(), "limited");
        Trees.move(limited, SHARES, limited, SHARES_BEFORE_BETA3);
        for (String field : List.of("lendablePercent", "borrowingLimitPercent")) {
            if (limited.hasNonNull(field) && !isZero(limited.path(field))) {
                refuse(draft, "spec.limited." + field, "cannot share seats between priority levels");
            }
            limited.remove(field);
        }
        if (!draft.spec().path("exempt").values().stream().allMatch(FlowControl::isZero)) {
            refuse(draft, "spec.exempt", "cannot configure an exempt level");
        }
        draft.spec().remove("exempt");
    }

    private static boolean isZero(JsonNode value) {
        return value.intValue(-1) == 0;
    }

    private static void refuse(Draft draft, String field, String limit) {
        draft.refuse(field, "the server's flowcontrol versions " + limit, "Remove the field, or upgrade the cluster");
    }
}
