package dev.lading.applier.kube;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.applier.connect.Connection;
import dev.lading.payload.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Sends a request once and turns the reply into a tree or an {@link ApiException}. */
final class Transport {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofSeconds(30);

    /** A server that has just started forbids everything, until it has read its roles. */
    private static final Duration WARMING_UP = Duration.ofSeconds(15);

    private static final int LINE_BUFFER = 1024;

    private final Connection connection;
    private final Consumer<Call> calls;
    private volatile boolean reached;
    private volatile boolean broken;
    private volatile long warmAt = System.nanoTime();

    Transport(Connection connection, Consumer<Call> calls) {
        this.connection = connection;
        this.calls = calls;
    }

    JsonNode send(Request request, Duration timeout, Runnable guard, Consumer<String> warnings)
            throws InterruptedException {
        long start = System.nanoTime();
        try {
            var response = connection.send(
                    request.method(), request.target(), request.headers(), request.body(), timeout, guard);
            reached = true;
            if (broken) {
                warmAt = System.nanoTime() + WARMING_UP.toNanos();
                broken = false;
            }
            int code = response.status();
            calls.accept(new Call(request.method(), code, Duration.ofNanos(System.nanoTime() - start)));
            if (code / 100 != 2) {
                ApiException refusal =
                        ApiException.of(code, status(response.body()), retryAfter(response.headers("Retry-After")));
                throw refusal.is(Fault.FORBIDDEN) && start - warmAt < 0 ? refusal.as(Fault.SERVER) : refusal;
            }
            JsonNode reply = Json.MAPPER.readTree(response.body());
            if (!reply.isObject()) {
                throw notKubernetes(request);
            }
            response.headers("Warning").forEach(header -> warnings.accept(warning(header)));
            return reply;
        } catch (JacksonException e) {
            throw notKubernetes(request);
        } catch (IOException e) {
            broken = true;
            calls.accept(new Call(request.method(), 0, Duration.ofNanos(System.nanoTime() - start)));
            throw failed(e);
        }
    }

    /** Whether the server says that it is still starting. Any other trouble is left for the next request to find. */
    boolean isStarting(Duration timeout) throws InterruptedException {
        try {
            byte[] checks = connection
                    .send("GET", "/readyz?exclude=etcd&exclude=etcd-readiness", Map.of(), null, timeout)
                    .body();
            return new String(checks, UTF_8).contains("[-]poststarthook/");
        } catch (IOException e) {
            return false;
        }
    }

    /** Passes each event on until the server ends the watch; a silence of {@code limit} is an error. */
    void watch(Request request, Duration limit, Consumer<JsonNode> events) throws InterruptedException {
        try (var stream = connection.stream(request.target(), request.headers(), limit)) {
            calls.accept(new Call("WATCH", stream.status(), Duration.ZERO));
            if (stream.status() != 200) {
                throw ApiException.of(stream.status(), Json.object(), Duration.ZERO);
            }
            // Line by line, since a parser would hold its buffers, however large they have grown, while it waits.
            BufferedReader lines = new BufferedReader(new InputStreamReader(stream.body(), UTF_8), LINE_BUFFER);
            for (String line; (line = lines.readLine()) != null; ) {
                events.accept(Json.MAPPER.readTree(line));
            }
        } catch (JacksonException e) {
            throw new ApiException(Fault.CONNECTION, "the watch of " + request.path() + " broke off");
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private ApiException failed(IOException error) {
        boolean misaddressed = Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof ConnectException
                        || cause instanceof HttpConnectTimeoutException
                        || cause instanceof CertificateException);

        return new ApiException(
                misaddressed && !reached ? Fault.NO_SERVER : Fault.CONNECTION,
                "cannot reach " + connection.server() + " (context " + connection.context() + "): "
                        + Connection.explain(error));
    }

    private ApiException notKubernetes(Request request) {
        return new ApiException(
                request.path().equals("/version") ? Fault.NO_SERVER : Fault.SERVER,
                connection.server() + " did not answer " + request.path() + " as a Kubernetes API server does");
    }

    /** Proxies and the server's own router answer errors in plain text. */
    private static JsonNode status(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            return Json.object();
        }
    }

    /** The text of {@code 299 - "text"}. A header's UTF-8 is handed over as Latin-1. */
    private static String warning(String header) {
        return new String(header.getBytes(ISO_8859_1), UTF_8)
                .replaceFirst("^\\d{3} \\S+ \"(.*)\"$", "$1")
                .replaceAll("\\\\(.)", "$1");
    }

    private static Duration retryAfter(List<String> values) {
        return values.stream()
                .filter(value -> value.matches("\\d{1,6}"))
                .map(value -> Duration.ofSeconds(Math.min(Long.parseLong(value), LONGEST_RETRY_AFTER.toSeconds())))
                .findFirst()
                .orElse(Duration.ZERO);
    }
}
