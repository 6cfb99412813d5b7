package dev.lading.applier.rollout;

import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.write.ObjectFailure;
import dev.lading.taskgraph.RetryPolicy;
import java.time.Duration;

/** How long a task keeps trying, by class of error. */
final class Retries {
    private static final RetryPolicy UNTIL_DEADLINE =
            RetryPolicy.backoff(Integer.MAX_VALUE, Duration.ofMillis(20), Duration.ofSeconds(1));

    /** Long enough for a new role binding, ServiceAccount or credential to take effect. */
    private static final RetryPolicy BRIEFLY = RetryPolicy.backoff(8, Duration.ofMillis(100), Duration.ofSeconds(2));

    private Retries() {}

    static RetryPolicy of(Throwable error) {
        if (error instanceof ConnectionException) {
            return BRIEFLY;
        }
        if (!(error instanceof ApiException refusal)) {
            return RetryPolicy.never();
        }
        return switch (refusal.fault()) {
            case CONNECTION, OVERLOADED, SERVER, WEBHOOK_DOWN, CONFLICT, EXPIRED, NOT_FOUND -> UNTIL_DEADLINE;
            case FORBIDDEN, UNAUTHORIZED -> BRIEFLY;
            case NO_SERVER, WEBHOOK_DENIED, INVALID -> RetryPolicy.never();
        };
    }

    static String reason(Throwable error) {
        return switch (error) {
            case ApiException refusal -> refusal.fault().reason();
            case ObjectFailure failure -> failure.reason();
            case WriterLease.LostException _ -> "LeaseLost";
            default -> "UpdatePayloadFailed";
        };
    }

    static String message(Throwable error) {
        return error instanceof ApiException
                        || error instanceof ObjectFailure
                        || error instanceof ConnectionException
                        || error instanceof WriterLease.LostException
                ? String.valueOf(error.getMessage())
                : "internal error: " + error;
    }
}
