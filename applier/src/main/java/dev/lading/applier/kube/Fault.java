package dev.lading.applier.kube;

import java.util.stream.Stream;

/** The classes of API error that call for different handling, each with the reason that a ClusterVersion gives. */
public enum Fault {
    /** The server was never reached, so the address or the trust is wrong and waiting will not help. */
    NO_SERVER("UpdatePayloadClusterDown", false),
    CONNECTION("UpdatePayloadClusterDown", true),
    OVERLOADED("UpdatePayloadClusterOverloaded", true),
    SERVER("UpdatePayloadClusterError", true),
    WEBHOOK_DOWN("WebhookUnreachable", true),
    WEBHOOK_DENIED("WebhookDenied", false),
    UNAUTHORIZED("UpdatePayloadClusterUnauthorized", false),
    FORBIDDEN("UpdatePayloadResourceForbidden", false),
    NOT_FOUND("UpdatePayloadResourceNotFound", false),
    CONFLICT("UpdatePayloadResourceConflict", false),
    EXPIRED("UpdatePayloadClusterError", false),
    INVALID("UpdatePayloadResourceInvalid", false);

    private final String reason;
    private final boolean passing;

    Fault(String reason, boolean passing) {
        this.reason = reason;
        this.passing = passing;
    }

    public String reason() {
        return reason;
    }

    /** Whether the same request may succeed later. */
    public boolean passing() {
        return passing;
    }

    /** The server gives webhook, apply-schema and size errors no code or reason of their own, so their wording decides. */
    static Fault of(int code, String message) {
        if (message.contains("admission webhook") && message.contains("denied the request") && code != 429) {
            return WEBHOOK_DENIED;
        }
        // A watch cache that a dead conversion webhook keeps from starting answers 429.
        if ((code >= 500 || code == 429)
                && (message.contains("failed calling webhook") || message.contains("conversion webhook for"))) {
            return WEBHOOK_DOWN;
        }
        if (code >= 500) {
            return Stream.of(
                                    "failed to create typed",
                                    "failed to convert new object",
                                    "invalid group/version",
                                    "field not declared in schema",
                                    "etcdserver: request is too large",
                                    "trying to send message larger than max")
                            .anyMatch(message::contains)
                    ? INVALID
                    : SERVER;
        }
        return switch (code) {
            case 401 -> UNAUTHORIZED;
            case 403 -> FORBIDDEN;
            case 404 -> NOT_FOUND;
            case 408 -> CONNECTION;
            case 409 -> CONFLICT;
            case 410 -> EXPIRED;
            case 429 -> OVERLOADED;
            default -> INVALID;
        };
    }
}
