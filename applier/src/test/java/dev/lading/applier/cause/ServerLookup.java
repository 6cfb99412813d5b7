package dev.lading.applier.cause;

import dev.lading.applier.fixtures.RawApi;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads a real server, and counts its requests. */
final class ServerLookup implements Lookup {
    private final RawApi api;
    int requests;

    ServerLookup(RawApi api) {
        this.api = api;
    }

    static String collection(GroupKind kind, String namespace) {
        return (kind.group().isEmpty() ? "/api" : "/apis/" + kind.group()) + "/v1/"
                + (namespace.isEmpty() ? "" : "namespaces/" + namespace + "/")
                + kind.kind().toLowerCase(Locale.ROOT) + (kind.kind().endsWith("s") ? "es" : "s");
    }

    static String path(ObjectId id) {
        return collection(id.groupKind(), id.namespace()) + "/" + id.name();
    }

    @Override
    public List<JsonNode> list(GroupKind kind, String namespace, String labelSelector, String fieldSelector) {
        requests++;
        return Json.items(
                api.get(collection(kind, namespace) + "?labelSelector="
                        + URLEncoder.encode(labelSelector, StandardCharsets.UTF_8) + "&fieldSelector="
                        + URLEncoder.encode(fieldSelector, StandardCharsets.UTF_8)),
                "/items");
    }

    @Override
    public Optional<JsonNode> get(ObjectId id) {
        requests++;
        return api.find(path(id));
    }
}
