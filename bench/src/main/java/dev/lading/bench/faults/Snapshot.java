package dev.lading.bench.faults;

import dev.lading.payload.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A release at rest, in a form that two releases can be compared by.
 *
 * @param objects the payload's objects, without what the server assigns
 * @param state what the ClusterVersion and the inventory say
 * @param users the users' objects, with their UIDs
 * @param revisions the revision of each watched object
 */
record Snapshot(
        Map<String, String> objects,
        Map<String, String> state,
        Map<String, String> users,
        Map<String, Long> revisions) {
    static Snapshot of(Release release, Edition edition) {
        Rest rest = release.stage().rest();
        Snapshot snapshot = new Snapshot(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
        for (Kind kind : Kind.content()) {
            rest.list(kind.in(release.name())).forEach(object -> snapshot.addWatched(release, kind, object));
        }
        snapshot.addWatched(release, Kind.CRD, rest.get(release.crd()));
        rest.list(release.widgets(edition)).forEach(widget -> snapshot.add(release, "widgets", widget));
        snapshot.addState(release, rest.get(release.clusterVersion()), rest.get(release.inventory()));
        return snapshot;
    }

    /** A line for each key at which two maps differ. */
    static List<String> differences(Map<String, String> expected, Map<String, String> actual) {
        return Stream.concat(expected.keySet().stream(), actual.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(expected.get(key), actual.get(key)))
                .map(key -> key + " is " + actual.getOrDefault(key, "absent") + ", not "
                        + expected.getOrDefault(key, "absent"))
                .toList();
    }

    private void addWatched(Release release, Kind kind, JsonNode object) {
        if (!object.isMissingNode()) {
            revisions.put(kind.plural() + "/" + Json.text(object, "/metadata/name"), Sighting.revision(object));
            add(release, kind.plural(), object);
        }
    }

    private void add(Release release, String plural, JsonNode object) {
        String name = Json.text(object, "/metadata/name");
        String id = plural + "/" + name;
        if (name.startsWith(Release.USERS)) {
            users.put(
                    id,
                    Stream.of("/metadata/uid", "/metadata/labels", "/metadata/annotations", "/spec", "/data")
                            .map(pointer -> object.at(pointer).toString())
                            .collect(Collectors.joining(" ")));
        } else if (!name.equals("kube-root-ca.crt") && !isExpiredJob(object)) {
            objects.put(anonymous(id, release), anonymous(content(object).toString(), release));
        }
    }

    /** Its TTL has deleted it. The rest is up to the garbage collector, which is slow to return after an outage. */
    private static boolean isExpiredJob(JsonNode object) {
        return object.path("spec").has("ttlSecondsAfterFinished")
                && object.at("/status/succeeded").asInt(0) > 0
                && object.path("metadata").has("deletionTimestamp");
    }

    private static ObjectNode content(JsonNode object) {
        ObjectNode content = (ObjectNode) object.deepCopy();
        content.withObjectProperty("metadata").retain("labels", "annotations", "deletionTimestamp");
        content.withObjectProperty("status").retain("storedVersions", "availableReplicas", "updatedReplicas");
        return content;
    }

    private void addState(Release release, JsonNode version, JsonNode inventory) {
        revisions.put(Kind.CLUSTER_VERSION.plural() + "/" + release.name(), Sighting.revision(version));
        state.put(
                "history",
                Json.items(version, "/status/history").stream()
                        .filter(entry -> !Json.text(entry, "/version").contains("-rc"))
                        .map(entry -> Json.text(entry, "/version") + " " + Json.text(entry, "/state"))
                        .collect(Collectors.joining(", ")));
        state.put("percent", version.at("/status/progress/percent").toString());
        Json.items(version, "/status/conditions").stream()
                .filter(condition ->
                        Set.of("Available", "Progressing", "Failing").contains(Json.text(condition, "/type")))
                .forEach(condition -> state.put(Json.text(condition, "/type"), Json.text(condition, "/status")));
        Json.text(inventory, "/data/entries")
                .lines()
                .filter(line -> line.startsWith("{"))
                .map(Json.MAPPER::readTree)
                .forEach(entry -> state.put(
                        anonymous(
                                "the entry of " + Json.text(entry, "/kind") + " " + Json.text(entry, "/name"), release),
                        Json.texts(entry, "/flags") + " "
                                + Json.textMap(entry, "/runs").values()));
    }

    private static String anonymous(String text, Release release) {
        return text.replace(release.name(), "RELEASE");
    }
}
