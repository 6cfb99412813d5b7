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
        try {
            api.send(resource.delete(id, uid));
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
        Request read = resource.get(id).metadataOnly(!id.is(Kinds.NAMESPACE));
        Optional<JsonNode> live = api.find(read);
        if (live.filter(doomed).isPresent() && !Meta.terminating(live.get())) {
            request(api, resource, id, Meta.uid(live.get()));
            live = api.find(read);
        }
        if (live.filter(doomed).isPresent()) {
            throw Blocked.terminating(live.get());
        }
        return live;
    }
}
