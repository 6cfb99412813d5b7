package dev.lading.applier.write;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Request;
import dev.lading.payload.Json;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Changes a CRD's storage version in a way that each reply can vouch for. Neither an object nor discovery shows which
 * version a write was stored in. But a server builds a kind's storage and its table columns together, from one reading
 * of the CRD, so a reply that has a column which came with the switch was served by storage that has switched too.
 */
final class StorageSwitch {
    private static final String COLUMN = "Migrating";
    private static final String AS_TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1";

    private final String version;
    private final String mark;

    StorageSwitch(String version) {
        this.version = version;
        this.mark = "Lading is storing every instance as " + version;
    }

    /** The CRD after the switch. The column goes when the manifest is applied, which replaces all versions. */
    ObjectNode applyTo(JsonNode crd) {
        ObjectNode switched = (ObjectNode) crd.deepCopy();
        for (JsonNode one : Json.items(switched, "/spec/versions")) {
            boolean stores = Json.text(one, "/name").equals(version);
            ObjectNode edited = ((ObjectNode) one).put("storage", stores);
            if (stores && !isAmong(edited.path("additionalPrinterColumns"))) {
                // First, because the server gives up at the first column whose path it cannot parse.
                edited.withArrayProperty("additionalPrinterColumns")
                        .insertObject(0)
                        .put("name", COLUMN)
                        .put("description", mark)
                        .put("type", "string")
                        .put("jsonPath", ".apiVersion")
                        .put("priority", 1);
            }
        }
        return switched;
    }

    /** @throws Blocked when the server that answered had not taken the switch in */
    void send(Api api, Request request) {
        Map<String, String> headers = new HashMap<>(request.headers());
        headers.put("Accept", AS_TABLE);
        JsonNode table =
                api.send(new Request(request.method(), request.path(), request.query(), headers, request.body()));
        if (!isAmong(table.path("columnDefinitions"))) {
            throw notInEffect();
        }
    }

    Blocked notInEffect() {
        return new Blocked("MigratingStorage", "the server does not store its instances as " + version + " yet");
    }

    private boolean isAmong(JsonNode columns) {
        return columns.valueStream()
                .anyMatch(column -> Json.text(column, "/description").equals(mark));
    }
}
