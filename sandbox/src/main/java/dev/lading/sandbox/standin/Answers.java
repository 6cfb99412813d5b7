package dev.lading.sandbox.standin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a Pod says to the API server as a webhook or an aggregated API. */
final class Answers {
    private static final Pattern GROUP_VERSION = Pattern.compile("/apis/([^/]+/[^/]+)/?");

    private Answers() {}

    /** Empty for a request that it does not know. */
    static Optional<Object> to(String path, JsonNode body, Script script) {
        JsonNode request = body.path("request");
        return switch (body.path("kind").asString("")) {
            case "AdmissionReview" -> Optional.of(review(body, admission(request, script)));
            case "ConversionReview" -> Optional.of(review(body, conversion(request)));
            default -> discovery(path);
        };
    }

    private static Object review(JsonNode asked, Object response) {
        return Map.of("apiVersion", asked.path("apiVersion"), "kind", asked.path("kind"), "response", response);
    }

    private static Object admission(JsonNode request, Script script) {
        JsonNode uid = request.path("uid");
        return script.denial().isEmpty()
                ? Map.of("uid", uid, "allowed", true)
                : Map.of("uid", uid, "allowed", false, "status", Map.of("code", 403, "message", script.denial()));
    }

    private static Object conversion(JsonNode request) {
        List<ObjectNode> converted = request.path("objects")
                .valueStream()
                .map(object -> ((ObjectNode) object).set("apiVersion", request.path("desiredAPIVersion")))
                .toList();
        return Map.of("uid", request.path("uid"), "result", Map.of("status", "Success"), "convertedObjects", converted);
    }

    private static Optional<Object> discovery(String path) {
        Matcher groupVersion = GROUP_VERSION.matcher(path);
        if (!groupVersion.matches()) {
            return Optional.empty();
        }
        // kubectl takes a group without resources for a broken one.
        var placeholder = Map.of("name", "standins", "kind", "StandIn", "namespaced", false, "verbs", List.of());
        return Optional.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "APIResourceList",
                "groupVersion",
                groupVersion.group(1),
                "resources",
                List.of(placeholder)));
    }
}
