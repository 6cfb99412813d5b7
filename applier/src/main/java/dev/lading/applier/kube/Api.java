package dev.lading.applier.kube;

import dev.lading.applier.connect.Connection;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.RetryPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The API server. Every method throws {@link ApiException}, or {@link CancellationException} when interrupted. */
public final class Api {
    /** The most requests in flight at once. */
    public static final int PARALLELISM = 32;

    /** The server gives up on a request after 60 s. */
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(65);

    private static final RetryPolicy PATIENT =
            RetryPolicy.backoff(Integer.MAX_VALUE, Duration.ofMillis(20), Duration.ofSeconds(2));
    private static final int PAGE_SIZE = 500;
    private static final int LIST_RESTARTS = 5;

    private final Transport transport;
    private final Throttle throttle;
    private final Duration patience;
    private final Runnable writeGuard;
    private final Consumer<String> warnings;

    /** Retries passing faults for as long as {@code patience}. */
    public Api(Connection connection, Duration patience, Consumer<Call> calls) {
        this(new Transport(connection, calls), new Throttle(PARALLELISM), patience, () -> {}, _ -> {});
    }

    private Api(
            Transport transport, Throttle throttle, Duration patience, Runnable writeGuard, Consumer<String> warnings) {
        this.transport = transport;
        this.throttle = throttle;
        this.patience = patience;
        this.writeGuard = writeGuard;
        this.warnings = warnings;
    }

    public Duration patience() {
        return patience;
    }

    /** Deletes the object of that name, if there is one. For Lading's own state; a payload's objects go by UID. */
    public void deleteIfPresent(Resource resource, ObjectId id) {
        find(resource.get(id).metadataOnly(true)).ifPresent(live -> find(resource.delete(id, Meta.uid(live))));
    }

    public Api withPatience(Duration limit) {
        return new Api(transport, throttle, limit, writeGuard, warnings);
    }

    /** Never retries, for callers that do so themselves. */
    public Api once() {
        return withPatience(Duration.ZERO);
    }

    /** Runs {@code guard} at the last moment before each write; it throws to forbid the write. */
    public Api guardedBy(Runnable guard) {
        return new Api(transport, throttle, patience, guard, warnings);
    }

    /** Passes on what the server warns of in a request that it accepts. The text may quote the object. */
    public Api warning(Consumer<String> listener) {
        return new Api(transport, throttle, patience, writeGuard, listener);
    }

    public JsonNode send(Request request) {
        return retrying(() -> throttled(request));
    }

    /** Repeats a whole series of requests, made with {@link #once}, as patiently as a single one. */
    public <T> T retrying(Callable<T> requests) {
        return Concurrently.unchecked(
                () -> patience.isZero() ? requests.call() : RetryPolicy.call(Api::policy, patience, requests));
    }

    /** Sends once, ahead of whatever is queued. For the Lease, which a busy rollout must not starve. */
    public JsonNode sendUrgently(Request request, Duration timeout) {
        return Concurrently.unchecked(() -> transport.send(request, timeout, () -> {}, warnings));
    }

    /** Empty when the object, or its whole kind, does not exist. */
    public Optional<JsonNode> find(Request request) {
        return sendUnless(Fault.NOT_FOUND, request);
    }

    /** Empty when the request fails with the expected fault. */
    public Optional<JsonNode> sendUnless(Fault expected, Request request) {
        try {
            return Optional.of(send(request));
        } catch (ApiException e) {
            if (e.is(expected)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public List<JsonNode> list(Request request) {
        List<JsonNode> items = new ArrayList<>();
        pages(request, items::clear, items::addAll);
        return items;
    }

    /**
     * Passes a list on page by page and returns its resourceVersion. When a page token expires it calls
     * {@code restart} and begins again.
     */
    public String pages(Request request, Runnable restart, Consumer<List<JsonNode>> page) {
        String token = "";
        int restarts = 0;
        while (true) {
            JsonNode reply;
            try {
                reply = send(request.with("limit", String.valueOf(PAGE_SIZE)).with("continue", token));
            } catch (ApiException e) {
                if (!e.is(Fault.EXPIRED) || ++restarts > LIST_RESTARTS) {
                    throw e;
                }
                restart.run();
                token = "";
                continue;
            }
            page.accept(items(reply));
            token = Json.text(reply, "/metadata/continue");
            if (token.isEmpty()) {
                return Meta.resourceVersion(reply);
            }
        }
    }

    /** A list's items, each given the apiVersion and kind that lists of built-in kinds leave out. */
    public static List<JsonNode> items(JsonNode list) {
        List<JsonNode> items = Json.items(list, "/items");
        String kind = Json.text(list, "/kind").replaceFirst("List$", "");
        for (JsonNode item : items) {
            if (item instanceof ObjectNode object && !object.has("kind")) {
                object.put("apiVersion", Json.text(list, "/apiVersion")).put("kind", kind);
            }
        }
        return items;
    }

    /** A server that is starting answers 404 for kinds that it is about to serve, which would read as absence. */
    void awaitStartedServer() {
        Backoff.until(patience, () -> !Concurrently.unchecked(() -> transport.isStarting(REQUEST_TIMEOUT)));
    }

    void watch(Request request, Duration limit, Consumer<JsonNode> events) throws InterruptedException {
        transport.watch(request, limit, events);
    }

    private JsonNode throttled(Request request) throws InterruptedException {
        throttle.enter();
        boolean overloaded = false;
        try {
            return transport.send(request, REQUEST_TIMEOUT, request.changesCluster() ? writeGuard : () -> {}, warnings);
        } catch (ApiException e) {
            overloaded = e.is(Fault.OVERLOADED);
            throw e;
        } finally {
            throttle.leave(overloaded);
        }
    }

    /** A webhook that is down stays down for longer than a single call should wait; the rollout waits for those. */
    private static RetryPolicy policy(Throwable error) {
        return error instanceof ApiException e && e.fault().passing() && !e.is(Fault.WEBHOOK_DOWN)
                ? PATIENT
                : RetryPolicy.never();
    }
}
