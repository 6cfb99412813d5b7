package dev.lading.applier.rollout;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import dev.lading.payload.convert.Converter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The latest known state of the objects that a run waits for. A kind is watched only once something of it is late. */
final class Observer implements AutoCloseable {
    /** An object as last seen. When it is gone, that is its final state, if known. */
    record Sighting(JsonNode object, boolean gone, long at) {}

    private static final Duration RELIST = Duration.ofSeconds(10);
    private static final Duration FRESH_WATCHED = RELIST.multipliedBy(2);
    private static final Duration FRESH_UNWATCHED = Duration.ofSeconds(2);

    private final Api api;
    private final String release;
    private final Map<ObjectId, Sighting> sightings = new ConcurrentHashMap<>();
    private final Map<ObjectId, CompletableFuture<Boolean>> wakers = new ConcurrentHashMap<>();
    private final Map<Resource, Informer> informers = new ConcurrentHashMap<>();

    Observer(Api api, String release) {
        this.api = api;
        this.release = release;
    }

    /** Records a reply. What a watch has delivered since the write is newer, and stays. */
    void saw(ObjectId id, JsonNode object, long at) {
        sightings.merge(
                id, new Sighting(object, false, at), (old, reply) -> supersedes(old.object(), object) ? old : reply);
    }

    Optional<JsonNode> cached(ObjectId id) {
        return Optional.ofNullable(sightings.get(id)).map(Sighting::object);
    }

    /** Reads the object again unless what is known of it is recent. */
    Sighting latest(ObjectId id, Resource resource) {
        Sighting known = sightings.get(id);
        if (known != null
                && !Meta.metadataOnly(known.object())
                && System.nanoTime() - known.at() < freshFor(resource).toNanos()) {
            return known;
        }
        long asked = System.nanoTime();
        Sighting read;
        try {
            read = new Sighting(api.send(resource.get(id)), false, asked);
        } catch (ApiException e) {
            // A server that is starting does not know the kind yet, which says nothing of the object.
            if (!e.lacksObject()) {
                throw e;
            }
            read = new Sighting(known == null ? Json.object() : known.object(), true, asked);
        }
        return sightings.merge(id, read, (other, ours) -> other.at() - asked > 0 ? other : ours);
    }

    /** Completes at the object's next change. Ask before looking at it, or a change in between is missed. */
    CompletableFuture<Boolean> nextChange(ObjectId id) {
        return wakers.computeIfAbsent(id, _ -> new CompletableFuture<>());
    }

    /** Watches the kind from now on, and says how soon to look again even if no change is reported. */
    Duration watch(Resource resource) {
        informers.computeIfAbsent(
                resource,
                _ -> Informer.start(
                        api,
                        Informer.Scope.labelled(resource, Marks.selector(release), false),
                        RELIST,
                        new Listener()));
        return freshFor(resource);
    }

    @Override
    public void close() {
        informers.values().forEach(Informer::close);
    }

    private Duration freshFor(Resource resource) {
        Informer informer = informers.get(resource);
        return informer != null && informer.following() ? FRESH_WATCHED : FRESH_UNWATCHED;
    }

    private static boolean supersedes(JsonNode one, JsonNode other) {
        return Meta.uid(one).equals(Meta.uid(other))
                && !Meta.metadataOnly(one)
                && Meta.generation(one) >= Meta.generation(other);
    }

    private final class Listener implements Informer.Listener {
        @Override
        public void seen(ObjectId listed, JsonNode object) {
            ObjectId id = canonical(listed);
            Sighting before = sightings.get(id);
            if (before != null && !Meta.uid(before.object()).equals(Meta.uid(object))) {
                // A watch that lags may still tell of the object that ours replaced. A read settles which is live.
                expire(id);
            } else if (before == null || supersedes(object, before.object()) || Meta.metadataOnly(before.object())) {
                sightings.put(id, new Sighting(object, false, System.nanoTime()));
                if (before == null || !Meta.resourceVersion(before.object()).equals(Meta.resourceVersion(object))) {
                    wake(id);
                }
            }
        }

        /** It may only have lost its label, so a read decides. Its final state is kept for a Job's sake. */
        @Override
        public void gone(ObjectId listed, @Nullable JsonNode last) {
            if (last != null) {
                seen(listed, last);
            }
            expire(canonical(listed));
        }

        private void expire(ObjectId id) {
            sightings.computeIfPresent(
                    id,
                    (_, known) ->
                            new Sighting(known.object(), known.gone(), System.nanoTime() - FRESH_WATCHED.toNanos()));
            wake(id);
        }

        private void wake(ObjectId id) {
            Optional.ofNullable(wakers.remove(id)).ifPresent(waker -> waker.complete(true));
        }

        private static ObjectId canonical(ObjectId id) {
            return ObjectId.of(Converter.canonical(id.groupKind()), id.namespace(), id.name());
        }
    }
}
