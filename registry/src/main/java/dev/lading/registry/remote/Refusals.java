package dev.lading.registry.remote;

import com.google.cloud.tools.jib.api.RegistryAuthenticationFailedException;
import com.google.cloud.tools.jib.http.ResponseException;
import dev.lading.payload.Json;
import dev.lading.registry.net.NetworkFailures;
import java.io.IOException;
import java.net.http.HttpTimeoutException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Words for Jib's failures, whose own messages may quote a refresh token, a signed URL or a page of HTML. */
final class Refusals {
    static final String NOT_A_REGISTRY = "the reply is not what an OCI registry would send";
    private static final int LONGEST_REASON = 200;

    private Refusals() {}

    static Optional<ResponseException> response(Throwable failure) {
        return cause(failure, ResponseException.class);
    }

    static boolean wantsLogin(int status) {
        return status == 401 || status == 403;
    }

    /** Registries without the referrers API answer with any of these. */
    static boolean isAbsence(Throwable failure) {
        return response(failure)
                .filter(response -> Set.of(400, 404, 405, 406).contains(response.getStatusCode()))
                .isPresent();
    }

    static String explain(Throwable failure, Login login) {
        return cause(failure, JibTransport.Failure.class)
                .map(Throwable::getMessage)
                .or(() -> response(failure)
                        .map(response -> wantsLogin(response.getStatusCode())
                                ? "the registry denied access (HTTP " + response.getStatusCode() + ") with " + login
                                : "the registry answered HTTP " + response.getStatusCode() + reason(response)))
                .or(() -> cause(failure, RegistryAuthenticationFailedException.class)
                        .map(_ -> "the registry's token service gave no token"))
                .or(() -> cause(failure, HttpTimeoutException.class).map(NetworkFailures::explain))
                .or(() -> Optional.of("a blob's content does not match its digest")
                        .filter(_ -> causes(failure)
                                .anyMatch(cause ->
                                        cause.getClass().getSimpleName().startsWith("UnexpectedBlobDigest"))))
                .orElseGet(() -> failure.getClass() == IOException.class
                        ? printable(NetworkFailures.explain(failure))
                        : NOT_A_REGISTRY);
    }

    private static String reason(ResponseException response) {
        try {
            String content = Objects.requireNonNullElse(response.getContent(), "");
            String message = Json.text(Json.MAPPER.readTree(content), "/errors/0/message");
            return message.isEmpty() ? "" : ": " + printable(message);
        } catch (JacksonException _) {
            return "";
        }
    }

    private static String printable(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_REASON)).replaceAll("\\p{C}", " ");
    }

    private static <T> Optional<T> cause(Throwable failure, Class<T> type) {
        return causes(failure).filter(type::isInstance).map(type::cast).findFirst();
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
