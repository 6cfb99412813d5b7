package dev.lading.applier.state;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Request;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.ObjectId;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The namespace that holds every release's state. */
public final class Home {
    public static final String NAMESPACE = "lading-system";

    public static final ObjectId ID = Resource.NAMESPACES.id("", NAMESPACE);

    private Home() {}

    /** Spares a first {@link #create} its refusal, before which the server waits 50 ms for the namespace to turn up. */
    static void prepare(Api api) {
        try {
            if (api.find(Resource.NAMESPACES.get(ID).metadataOnly(true)).isEmpty()) {
                api.sendUnless(Fault.CONFLICT, creation());
            }
        } catch (ApiException e) {
            if (!e.is(Fault.FORBIDDEN)) {
                throw e;
            }
        }
    }

    /** Creates an object there, and the namespace too when that is missing. */
    static JsonNode create(Function<Request, JsonNode> send, Resource resource, ObjectNode object) {
        Request create =
                resource.create(ObjectId.of(object), object).metadataOnly(resource.equals(Resource.CONFIG_MAPS));
        try {
            return send.apply(create);
        } catch (ApiException e) {
            if (!e.lacksNamespace()) {
                throw e;
            }
            if (!e.is(Fault.NOT_FOUND)) {
                throw e.withMessage("the namespace " + NAMESPACE
                        + ", which holds Lading's state, is being deleted. Nothing can be written until it is gone");
            }
            var _ = send.apply(creation());
            return send.apply(create);
        }
    }

    private static Request creation() {
        return Resource.NAMESPACES.create(ID, Resource.NAMESPACES.blank(ID));
    }
}
