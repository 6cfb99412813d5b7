package dev.lading.applier.write;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Deletes one particular object. A namesake with another UID counts as the original being gone. */
public final class Deleting {
    private Deleting() {}

    /** Asks for the deletion and does not wait. */
    public static void request(Api api, Resource resource, ObjectId id, String uid) {
        send(api, resource.delete(id, uid));
    }

    private static void send(Api api, Request deletion) {
        try {
            api.send(deletion);
        } catch (ApiException e) {
            if (!e.is(Fault.NOT_FOUND) && !e.is(Fault.CONFLICT)) {
                throw e;
            }
        }
    }

    /** @throws Blocked until the object is gone; no finalizer is ever stripped */
    public static void untilGone(Api api, Resource resource, ObjectId id, String uid) {
        untilGone(api, resource, id, live -> Meta.uid(live).equals(uid));
    }

    /** The same, for as long as the live object is {@code doomed}. Returns one that is there and is not. */
    public static Optional<JsonNode> untilGone(Api api, Resource resource, ObjectId id, Predicate<JsonNode> doomed) {
        Request read = resource.get(id).metadataOnly(!id.is(Kinds.NAMESPACE) && !id.is(Kinds.JOB));
        Optional<JsonNode> live = api.find(read);
        if (live.filter(doomed).isPresent() && !Meta.terminating(live.get())) {
            // A Job's successor must not run beside its Pods.
            boolean running =
                    id.is(Kinds.JOB) && live.get().at("/status/active").asInt(0) > 0;
            String uid = Meta.uid(live.get());
            send(api, running ? resource.deleteLast(id, uid) : resource.delete(id, uid));
            live = api.find(read);
        }
        if (live.filter(doomed).isPresent()) {
            throw Blocked.terminating(live.get());
        }
        return live;
    }
}
