package dev.lading.payload;

import java.util.List;
import java.util.stream.Stream;

/** An author's own test of readiness. */
public sealed interface ReadyRule {
    /** {@code condition=Ready} or {@code condition=Degraded=False}. */
    record Condition(String type, String status) implements ReadyRule {
        @Override
        public String toString() {
            return "condition=" + type + "=" + status;
        }
    }

    /** {@code status.phase=Running}. */
    record Field(FieldPath path, String value) implements ReadyRule {
        @Override
        public String toString() {
            return path + "=" + value;
        }
    }

    /** @throws IllegalArgumentException when the text is neither form */
    static ReadyRule parse(String text) {
        List<String> parts = Directives.split(text, "=");
        if (parts.size() >= 2 && parts.getFirst().equals("condition")) {
            String status = parts.size() == 2 ? "True" : parts.get(2);
            return Stream.of("True", "False", "Unknown")
                    .filter(known -> parts.size() <= 3 && known.equalsIgnoreCase(status))
                    .map(known -> new Condition(parts.get(1), known))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("a condition's status is True, False or Unknown"));
        }
        if (parts.size() != 2) {
            throw new IllegalArgumentException("\"" + text
                    + "\" is not a rule such as condition=Ready, condition=Degraded=False or status.phase=Running");
        }
        return new Field(FieldPath.parse(parts.getFirst()), FieldPath.unquote(parts.getLast()));
    }
}
