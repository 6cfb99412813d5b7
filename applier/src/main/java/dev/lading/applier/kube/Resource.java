package dev.lading.applier.kube;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Where the server keeps one kind at one version, and the requests that can be made of it. */
public record Resource(String apiVersion, String kind, String plural, boolean namespaced) {
    /** The field manager of everything that Lading writes. */
    public static final String MANAGER = "lading";

    public static final Resource NAMESPACES = new Resource("v1", "Namespace", "namespaces", false);
    public static final Resource CONFIG_MAPS = new Resource("v1", "ConfigMap", "configmaps", true);
    public static final Resource LEASES = new Resource("coordination.k8s.io/v1", "Lease", "leases", true);
    public static final Resource CRDS =
            new Resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions", false);
    public static final Resource CLUSTER_VERSIONS =
            new Resource("config.openshift.io/v1", "ClusterVersion", "clusterversions", false);

    private static final String JSON = "application/json";

    public GroupKind groupKind() {
        return GroupKind.of(apiVersion, kind);
    }

    public ObjectId id(String namespace, String name) {
        return ObjectId.of(groupKind(), namespaced ? namespace : "", name);
    }

    /** An object of this kind with nothing but its identity. */
    public ObjectNode blank(ObjectId id) {
        ObjectNode object = Json.object().put("apiVersion", apiVersion).put("kind", kind);
        ObjectNode metadata = object.putObject("metadata").put("name", id.name());
        if (namespaced) {
            metadata.put("namespace", id.namespace());
        }
        return object;
    }

    public Request get(ObjectId id) {
        return Request.get(path(id));
    }

    /** Lists one namespace, or all for the empty string. */
    public Request list(String namespace, boolean metadataOnly) {
        return Request.get(collection(namespace)).metadataListOnly(metadataOnly);
    }

    /**
     * A forced server-side apply. The server refuses undeclared fields in an apply whatever {@code fieldValidation}
     * says; any other setting only makes it parse the body a second time, to look for duplicate keys.
     */
    public Request apply(ObjectId id, JsonNode object) {
        return managed("PATCH", path(id), "application/apply-patch+yaml", object)
                .with("force", "true")
                .with("fieldValidation", "Ignore");
    }

    public Request create(ObjectId id, JsonNode object) {
        return managed("POST", collection(id.namespace()), JSON, object);
    }

    public Request replace(ObjectId id, JsonNode object) {
        return managed("PUT", path(id), JSON, object);
    }

    public Request replaceStatus(ObjectId id, JsonNode object) {
        return managed("PUT", path(id) + "/status", JSON, object);
    }

    public Request merge(ObjectId id, JsonNode patch) {
        return managed("PATCH", path(id), "application/merge-patch+json", patch);
    }

    /** Deletes that very object, never a namesake made since. */
    public Request delete(ObjectId id, String uid) {
        return delete(id, uid, "Background");
    }

    /** The same, and what it owns stays. */
    public Request deleteAlone(ObjectId id, String uid) {
        return delete(id, uid, "Orphan");
    }

    /** The same, and the object stays until what it owns is gone. */
    public Request deleteLast(ObjectId id, String uid) {
        return delete(id, uid, "Foreground");
    }

    private Request delete(ObjectId id, String uid, String propagation) {
        ObjectNode options = Json.object().put("propagationPolicy", propagation);
        options.putObject("preconditions").put("uid", uid);
        return Request.write("DELETE", path(id), JSON, options);
    }

    static String root(String apiVersion) {
        int slash = apiVersion.indexOf('/');
        return slash < 0
                ? "/api/" + Request.encode(apiVersion)
                : "/apis/" + Request.encode(apiVersion.substring(0, slash)) + "/"
                        + Request.encode(apiVersion.substring(slash + 1));
    }

    String collection(String namespace) {
        return root(apiVersion) + (namespaced && !namespace.isEmpty() ? "/namespaces/" + Request.encode(namespace) : "")
                + "/" + plural;
    }

    private String path(ObjectId id) {
        return collection(id.namespace()) + "/" + Request.encode(id.name());
    }

    private static Request managed(String method, String path, String contentType, JsonNode body) {
        return Request.write(method, path, contentType, body).with("fieldManager", MANAGER);
    }
}
