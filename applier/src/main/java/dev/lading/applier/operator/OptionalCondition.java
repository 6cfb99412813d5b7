package dev.lading.applier.operator;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.Transitions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** A condition that is there only while it has something to say. */
record OptionalCondition(String type, String status, String reason, List<String> lines) {
    private static final int MAX_LINES = 40;

    static OptionalCondition of(String type, String reason, List<String> lines) {
        return new OptionalCondition(type, Condition.TRUE, reason, lines);
    }

    String message() {
        return lines.stream().limit(MAX_LINES).collect(Collectors.joining("\n"))
                + (lines.size() > MAX_LINES ? "\nand " + (lines.size() - MAX_LINES) + " more" : "");
    }

    ClusterVersion writeTo(ClusterVersion version, Instant now) {
        return lines.isEmpty()
                ? Transitions.remove(version, type)
                : Transitions.set(version, type, status, reason, message(), now);
    }
}
