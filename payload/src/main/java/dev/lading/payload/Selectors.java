package dev.lading.payload;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Label selectors. */
public final class Selectors {
    private Selectors() {}

    /** Whether {@code matchLabels} and {@code matchExpressions} all hold. An empty or absent selector matches all. */
    public static boolean matches(JsonNode labelSelector, Map<String, String> labels) {
        return labels.entrySet()
                        .containsAll(Json.textMap(labelSelector, "/matchLabels").entrySet())
                && Json.items(labelSelector, "/matchExpressions").stream().allMatch(term -> holds(term, labels));
    }

    private static boolean holds(JsonNode term, Map<String, String> labels) {
        String value = labels.get(Json.text(term, "/key"));
        return switch (Json.text(term, "/operator")) {
            case "In" -> value != null && Json.texts(term, "/values").contains(value);
            case "NotIn" -> value == null || !Json.texts(term, "/values").contains(value);
            case "Exists" -> value != null;
            case "DoesNotExist" -> value == null;
            default -> false;
        };
    }
}
