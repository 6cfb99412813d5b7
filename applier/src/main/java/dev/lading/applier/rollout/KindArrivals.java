package dev.lading.applier.rollout;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Wakes the objects whose kind nobody serves yet when a CRD appears or changes. */
final class KindArrivals implements Informer.Listener, AutoCloseable {
    private static final Duration RELIST = Duration.ofSeconds(30);

    /** An aggregated API arrives without a CRD, and a watch may be forbidden or silent. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final Api api;
    private final Map<ObjectId, String> seen = new HashMap<>();
    private CompletableFuture<Boolean> next = new CompletableFuture<>();
    private Instant lastArrival = Instant.now();
    private @Nullable Informer informer;

    KindArrivals(Api api) {
        this.api = api;
    }

    /** Discovery follows a CRD a moment later, so after each arrival it is asked often, then ever less. */
    synchronized Step park() {
        if (informer == null) {
            informer = Informer.start(api, Informer.Scope.labelled(Resource.CRDS, "", true), RELIST, this);
        }
        return Step.park(next, Backoff.after(Duration.between(lastArrival, Instant.now()), LONGEST_PAUSE));
    }

    @Override
    public synchronized void seen(ObjectId id, JsonNode crd) {
        if (!Meta.resourceVersion(crd).equals(seen.put(id, Meta.resourceVersion(crd)))) {
            lastArrival = Instant.now();
            next.complete(true);
            next = new CompletableFuture<>();
        }
    }

    @Override
    public synchronized void gone(ObjectId id, @Nullable JsonNode last) {
        seen.remove(id);
    }

    @Override
    public synchronized void close() {
        if (informer != null) {
            informer.close();
        }
    }
}
