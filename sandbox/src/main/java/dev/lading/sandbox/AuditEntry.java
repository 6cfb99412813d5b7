package dev.lading.sandbox;

import java.time.Instant;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** One request that the API server answered. A part that the request lacks is the empty string. */
public record AuditEntry(
        Instant received,
        String verb,
        String user,
        String userAgent,
        String group,
        String resource,
        String subresource,
        String namespace,
        String name,
        boolean dryRun,
        int code,
        String uri) {

    private static final Set<String> WRITES = Set.of("create", "update", "patch", "delete", "deletecollection");

    /** Whether the request asked for a change; {@link #code} says whether it got one. */
    public boolean isWrite() {
        return !dryRun && WRITES.contains(verb);
    }

    static AuditEntry of(JsonNode event) {
        JsonNode object = event.path("objectRef");
        String uri = event.path("requestURI").asString("");
        return new AuditEntry(
                Instant.parse(event.path("requestReceivedTimestamp").asString()),
                event.path("verb").asString(""),
                event.at("/user/username").asString(""),
                event.path("userAgent").asString(""),
                object.path("apiGroup").asString(""),
                object.path("resource").asString(""),
                object.path("subresource").asString(""),
                object.path("namespace").asString(""),
                object.path("name").asString(""),
                uri.contains("dryRun=All"),
                event.at("/responseStatus/code").asInt(0),
                uri);
    }
}
