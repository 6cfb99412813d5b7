package dev.lading.sandbox.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** An object as the API server sent it. */
record Resource(JsonNode json) {
    /** The text at a JSON pointer, or the empty string. */
    String text(String pointer) {
        return json.at(pointer).asString("");
    }

    String name() {
        return text("/metadata/name");
    }

    String namespace() {
        return text("/metadata/namespace");
    }

    String uid() {
        return text("/metadata/uid");
    }

    JsonNode annotations() {
        return json.at("/metadata/annotations");
    }

    boolean isTerminating() {
        return !text("/metadata/deletionTimestamp").isEmpty();
    }

    /** A missing node where the status has no such condition. */
    JsonNode condition(String type) {
        return json.at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.path("type").asString("").equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    boolean holds(String conditionType) {
        return condition(conditionType).path("status").asString("").equals("True");
    }

    /** A condition to write, whose transition time moves only with its status. */
    Map<String, String> newCondition(String type, boolean holds, String reason, String message) {
        String status = holds ? "True" : "False";
        JsonNode old = condition(type);
        String since = old.path("status").asString("").equals(status)
                ? old.path("lastTransitionTime").asString(now())
                : now();
        return Map.of(
                "type", type, "status", status, "reason", reason, "message", message, "lastTransitionTime", since);
    }

    /** The path of a core object in this one's namespace. */
    String neighbour(String plural, String name) {
        return neighbours(plural) + "/" + URLEncoder.encode(name, UTF_8);
    }

    String neighbours(String plural) {
        return "/api/v1/namespaces/" + namespace() + "/" + plural;
    }

    static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
