package dev.lading.applier.status;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How times and texts are read from and written to a status. */
final class Values {
    private Values() {}

    static Optional<Instant> time(JsonNode node, String field) {
        String text = node.path(field).stringValue("");
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(Instant.parse(text));
        } catch (DateTimeParseException damaged) {
            return Optional.empty();
        }
    }

    static Instant timeOrEpoch(JsonNode node, String field) {
        return time(node, field).orElse(Instant.EPOCH);
    }

    /** Kubernetes timestamps have whole seconds. */
    static String seconds(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static void putMillis(ObjectNode node, String field, @Nullable Instant time) {
        if (time != null) {
            node.put(field, time.truncatedTo(ChronoUnit.MILLIS).toString());
        }
    }

    /** Leaves an empty text out, as Go clients do, so that a round trip through one changes nothing. */
    static void putText(ObjectNode node, String field, String text) {
        if (text.isEmpty()) {
            node.remove(field);
        } else {
            node.put(field, text);
        }
    }

    static int number(JsonNode node, String field) {
        return node.path(field).intValue(0);
    }

    static String clip(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int end = limit - 1;
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
    }
}
