package dev.lading.applier.health;

import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/** A PersistentVolumeClaim is ready once bound. */
final class ClaimRule {
    private ClaimRule() {}

    static Verdict of(JsonNode live) {
        return switch (Json.text(live, "/status/phase")) {
            case "Bound" -> Verdict.READY;
            case "Lost" ->
                new Verdict.Failed("ClaimLost", "has lost its volume " + Json.text(live, "/spec/volumeName"));
            default -> new Verdict.Waiting("ClaimPending", "is not bound to a volume");
        };
    }

    static boolean isPending(JsonNode live) {
        return of(live) instanceof Verdict.Waiting;
    }
}
