package dev.lading.applier.health;

import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One entry of an object's {@code status.conditions}. One that is absent has empty fields. */
public record StatusCondition(JsonNode node) {
    public static StatusCondition of(JsonNode live, String type) {
        return new StatusCondition(Json.items(live, "/status/conditions").stream()
                .filter(condition -> Json.text(condition, "/type").equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance()));
    }

    public boolean isPresent() {
        return !node.isMissingNode();
    }

    public boolean is(String status) {
        return status().equalsIgnoreCase(status);
    }

    public boolean isTrue() {
        return is("True");
    }

    public boolean isFalse() {
        return is("False");
    }

    public String status() {
        return node.path("status").asString("");
    }

    public String reason() {
        return Json.text(node, "/reason");
    }

    /** Its message, or else its reason. */
    public String detail() {
        String message = Json.text(node, "/message").strip();
        return message.isEmpty() ? reason() : message;
    }

    /** The statement, followed by the condition's own words where it has any. */
    public String explain(String statement) {
        return detail().isEmpty() ? statement : statement + ": " + detail();
    }
}
