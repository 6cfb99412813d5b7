package dev.lading.sandbox.proxy;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A request that a {@link FaultProxy} has received in full, and not yet passed on. */
public record Request(String method, URI uri) {
    private static final Set<String> WRITES = Set.of("POST", "PUT", "PATCH", "DELETE");

    public String path() {
        return uri.getPath();
    }

    /** Whether it asks for a change; a dry run does not. */
    public boolean isWrite() {
        return WRITES.contains(method) && !parameters().contains("dryRun=All");
    }

    public boolean isWatch() {
        return parameters().contains("watch=true") || parameters().contains("watch=1");
    }

    /** Whether it asks for a list's second or later page. */
    public boolean isNextPage() {
        return parameters().stream().anyMatch(parameter -> parameter.matches("continue=.+"));
    }

    private List<String> parameters() {
        return List.of(Objects.requireNonNullElse(uri.getRawQuery(), "").split("&"));
    }
}
