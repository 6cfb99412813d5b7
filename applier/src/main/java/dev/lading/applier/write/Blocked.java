package dev.lading.applier.write;

import dev.lading.applier.health.Deletion;
import tools.jackson.databind.JsonNode;

/** A write that cannot be made yet, for a reason that may pass. */
public final class Blocked extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public Blocked(String reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    static Blocked terminating(JsonNode live) {
        return new Blocked("Terminating", "it " + Deletion.describe(live));
    }

    public String reason() {
        return reason;
    }
}
