package dev.lading.applier.kube;

import dev.lading.payload.Json;
import dev.lading.taskgraph.RetryAfter;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A request that failed. Its message is the server's, so it must be redacted if the request held a Secret. */
public final class ApiException extends RuntimeException implements RetryAfter {
    private static final long serialVersionUID = 1;

    /** One field that the server refused. */
    public record Cause(String field, String message) {}

    private final Fault fault;
    private final transient JsonNode status;
    private final Duration retryAfter;

    public ApiException(Fault fault, String message) {
        this(fault, message, Json.object(), Duration.ZERO);
    }

    private ApiException(Fault fault, String message, JsonNode status, Duration retryAfter) {
        super(message, null, true, false);
        this.fault = fault;
        this.status = status;
        this.retryAfter = retryAfter;
    }

    static ApiException of(int code, JsonNode status, Duration retryAfter) {
        String message = status.path("message").stringValue("the server answered HTTP " + code);
        return new ApiException(Fault.of(code, message), message, status, retryAfter);
    }

    public Fault fault() {
        return fault;
    }

    public boolean is(Fault other) {
        return fault == other;
    }

    public String message() {
        return String.valueOf(getMessage());
    }

    public List<Cause> causes() {
        return Json.items(status, "/details/causes").stream()
                .map(cause -> new Cause(Json.text(cause, "/field"), Json.text(cause, "/message")))
                .toList();
    }

    /** Whether the object is absent. A 404 that names none only says that its kind is not served just now. */
    public boolean lacksObject() {
        return is(Fault.NOT_FOUND) && !Json.text(status, "/details/name").isEmpty();
    }

    /** Whether the object's namespace is absent, or on its way out. */
    public boolean lacksNamespace() {
        return (is(Fault.NOT_FOUND) && Json.text(status, "/details/kind").equals("namespaces"))
                || Json.items(status, "/details/causes").stream()
                        .anyMatch(cause -> Json.text(cause, "/reason").equals("NamespaceTerminating"));
    }

    ApiException as(Fault other) {
        return new ApiException(other, message(), status, retryAfter);
    }

    public ApiException withMessage(String message) {
        return new ApiException(fault, message, status, retryAfter);
    }

    @Override
    public Duration retryAfter() {
        return retryAfter;
    }
}
