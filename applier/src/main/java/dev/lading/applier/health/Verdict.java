package dev.lading.applier.health;

/** What a live object's status says. A reason is a stable CamelCase word. */
public sealed interface Verdict {
    Verdict READY = new Ready();
    Verdict NO_RULE = new NoRule();

    record Ready() implements Verdict {}

    /** Applied, with nothing to wait for and nothing that proves it healthy. */
    record NoRule() implements Verdict {}

    record Waiting(String reason, String message) implements Verdict {}

    /** It will not mend itself at this generation. */
    record Failed(String reason, String message) implements Verdict {}
}
