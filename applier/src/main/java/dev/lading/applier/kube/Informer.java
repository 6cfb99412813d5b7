package dev.lading.applier.kube;

import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Follows the objects of one kind: lists them, watches for one period, and lists again. The periodic re-read is what
 * mends a watch that expired, broke or went silent.
 */
public final class Informer implements AutoCloseable {
    /** Called on the informer's own thread. */
    public interface Listener {
        /** The object as it is now, which may be as it was. */
        void seen(ObjectId id, JsonNode object);

        /** The object was deleted or no longer matches; {@code last} is its final state if a watch saw that. */
        void gone(ObjectId id, @Nullable JsonNode last);

        /** A list is complete, and these objects were all there is. */
        default void listed(Set<ObjectId> ids) {}

        /** A list, a watch or this listener failed. The informer tries again. */
        default void failed(RuntimeException error) {}
    }

    /** Which objects to follow. Empty selectors, and the empty namespace, mean all. */
    public record Scope(
            Resource resource, String namespace, String labelSelector, String fieldSelector, boolean metadataOnly) {
        public static Scope labelled(Resource resource, String labelSelector, boolean metadataOnly) {
            return new Scope(resource, "", labelSelector, "", metadataOnly);
        }

        private Request narrow(Request request) {
            return request.with("labelSelector", labelSelector).with("fieldSelector", fieldSelector);
        }
    }

    private static final Duration GRACE = Duration.ofSeconds(3);

    private final Api api;
    private final Scope scope;
    private final Duration period;
    private final Listener listener;
    private final Thread thread;
    private final Set<ObjectId> present = new HashSet<>();
    private volatile boolean following;

    private Informer(Api api, Scope scope, Duration period, Listener listener) {
        this.api = api.once();
        this.scope = scope;
        this.period = period;
        this.listener = listener;
        this.thread =
                Thread.ofVirtual().name("informer " + scope.resource().plural()).unstarted(this::follow);
    }

    public static Informer start(Api api, Scope scope, Duration period, Listener listener) {
        Informer informer = new Informer(api, scope, period, listener);
        informer.thread.start();
        return informer;
    }

    /** False until the first list, and while lists or watches fail, as they do without permission. */
    public boolean following() {
        return following;
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void follow() {
        Instant healthy = Instant.now();
        try {
            while (!Thread.currentThread().isInterrupted()) {
                Instant began = Instant.now();
                try {
                    watch(list());
                } catch (CancellationException e) {
                    throw e;
                } catch (RuntimeException e) {
                    following = false;
                    report(e);
                }
                if (Duration.between(began, Instant.now()).compareTo(Duration.ofSeconds(1)) > 0) {
                    healthy = Instant.now();
                } else {
                    Backoff.pause(Backoff.after(Duration.between(healthy, Instant.now()), GRACE));
                }
            }
        } catch (InterruptedException | CancellationException e) {
            following = false;
        }
    }

    private void report(RuntimeException error) {
        try {
            listener.failed(error);
        } catch (RuntimeException _) {
            // There is nobody else to tell, and giving up would leave the kind unwatched for good.
        }
    }

    private String list() {
        Set<ObjectId> listed = new HashSet<>();
        String resourceVersion = api.pages(
                scope.narrow(scope.resource().list(scope.namespace(), scope.metadataOnly())),
                listed::clear,
                page -> page.forEach(object -> listed.add(seen(object))));
        present.stream().filter(id -> !listed.contains(id)).forEach(id -> listener.gone(id, null));
        present.retainAll(listed);
        following = true;
        listener.listed(listed);
        return resourceVersion;
    }

    private void watch(String resourceVersion) throws InterruptedException {
        Request request = scope.narrow(Request.get(scope.resource().collection(scope.namespace())))
                .metadataOnly(scope.metadataOnly())
                .with("watch", "true")
                .with("resourceVersion", resourceVersion)
                .with("timeoutSeconds", String.valueOf(period.toSeconds()));
        api.watch(request, period.plus(GRACE), event -> {
            JsonNode object = event.path("object");
            switch (Json.text(event, "/type")) {
                case "ADDED", "MODIFIED" -> seen(object);
                case "DELETED" -> {
                    ObjectId id = ObjectId.of(scope.resource().groupKind(), object);
                    // In this order, so that the next list tells a listener again that has failed on it.
                    listener.gone(id, object);
                    present.remove(id);
                }
                case "ERROR" -> throw ApiException.of(object.path("code").asInt(500), object, Duration.ZERO);
                default -> {}
            }
        });
    }

    private ObjectId seen(JsonNode object) {
        ObjectId id = ObjectId.of(scope.resource().groupKind(), object);
        present.add(id);
        listener.seen(id, object);
        return id;
    }
}
