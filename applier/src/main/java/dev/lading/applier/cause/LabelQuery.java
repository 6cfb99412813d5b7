package dev.lading.applier.cause;

import dev.lading.payload.Json;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A selector in the syntax of a list request. */
final class LabelQuery {
    private LabelQuery() {}

    /** For a label selector with {@code matchLabels} and {@code matchExpressions}. */
    static String of(JsonNode selector) {
        return Stream.concat(
                        Stream.of(ofMap(selector.path("matchLabels"))),
                        Json.items(selector, "/matchExpressions").stream().map(LabelQuery::ofExpression))
                .filter(term -> !term.isEmpty())
                .collect(Collectors.joining(","));
    }

    /** For a plain map of labels, as in a Service. */
    static String ofMap(JsonNode labels) {
        return Json.textMap(labels, "").entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
    }

    private static String ofExpression(JsonNode expression) {
        String key = Json.text(expression, "/key");
        String values = " (" + String.join(",", Json.texts(expression, "/values")) + ")";
        return switch (Json.text(expression, "/operator")) {
            case "In" -> key + " in" + values;
            case "NotIn" -> key + " notin" + values;
            case "DoesNotExist" -> "!" + key;
            default -> key;
        };
    }
}
