package dev.lading.applier.write;

import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Kinds;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Tools that gather diagnostics follow a ClusterOperator's references, also if it never comes up to report them. */
final class RelatedObjects {
    private RelatedObjects() {}

    /** Gives a new ClusterOperator those of its manifest, if the server takes them. Returns the object as it is then. */
    static JsonNode seed(Api api, Resource resource, Target target, JsonNode created) {
        JsonNode related = target.status().path("relatedObjects");
        if (!target.id().is(Kinds.CLUSTER_OPERATOR) || related.isEmpty() || created.has("status")) {
            return created;
        }
        ObjectNode withStatus = (ObjectNode) created.deepCopy();
        ArrayNode references = withStatus.putObject("status").putArray("relatedObjects");
        // OpenShift's CRD requires these even where they are empty, and manifests leave them out.
        related.valueStream()
                .filter(JsonNode::isObject)
                .forEach(reference ->
                        references.addObject().put("group", "").put("name", "").setAll((ObjectNode) reference));
        try {
            return api.send(resource.replaceStatus(target.id(), withStatus));
        } catch (ApiException e) {
            if (e.fault().passing()) {
                throw e;
            }
            return created;
        }
    }
}
