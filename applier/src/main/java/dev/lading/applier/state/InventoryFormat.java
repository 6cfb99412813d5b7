package dev.lading.applier.state;

import dev.lading.applier.kube.Resource;
import dev.lading.applier.status.References;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The stored form of an inventory shard: a ConfigMap whose entries are one JSON object a line. */
final class InventoryFormat {
    static final int VERSION = 1;
    static final String LABEL = "lading.dev/inventory";

    /** Even with the longest names that Kubernetes allows, this many stay under a ConfigMap's 1 MiB. */
    static final int SHARD_SIZE = 1000;

    private InventoryFormat() {}

    /** How many places of a shard an entry takes. A Job's grows with the runs that it remembers. */
    static int weight(ObjectId id) {
        return id.is(Kinds.JOB) ? 2 : 1;
    }

    static ObjectId id(String release, int shard) {
        return Resource.CONFIG_MAPS.id(Home.NAMESPACE, release + ".inventory." + shard);
    }

    static ObjectNode write(String release, int shard, int shards, String settings, Collection<Entry> entries) {
        ObjectNode configMap = Resource.CONFIG_MAPS.blank(id(release, shard));
        configMap.withObject("/metadata/labels").put(LABEL, release);
        configMap
                .putObject("data")
                .put("format", String.valueOf(VERSION))
                .put("shards", String.valueOf(shards))
                .put("settings", settings)
                .put("count", String.valueOf(entries.size()))
                .put(
                        "entries",
                        entries.stream()
                                .map(entry -> Json.MAPPER.writeValueAsString(write(entry)))
                                .collect(Collectors.joining("\n")));
        return configMap;
    }

    /**
     * The shard's entries; empty when it is damaged.
     *
     * @throws RefusedException when a later Lading wrote it
     */
    static Optional<List<Entry>> read(JsonNode configMap) {
        int format = number(configMap, "format");
        if (format > VERSION) {
            throw new RefusedException("the inventory " + ObjectId.of(Kinds.CONFIG_MAP, configMap) + " has format "
                    + format + ", and this Lading reads up to " + VERSION + ". Use a newer Lading");
        }
        try {
            List<Entry> entries = Json.text(configMap, "/data/entries")
                    .lines()
                    .map(line -> entry(Json.MAPPER.readTree(line)))
                    .toList();
            return format == VERSION && entries.size() == number(configMap, "count")
                    ? Optional.of(entries)
                    : Optional.empty();
        } catch (JacksonException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Zero when the value is not a number. */
    static int number(JsonNode configMap, String key) {
        return configMap.path("data").path(key).asInt(0);
    }

    private static ObjectNode write(Entry entry) {
        ObjectNode node = References.toJson(entry.id())
                .put("level", entry.level())
                .put("component", entry.component())
                .put("hash", entry.hash())
                .put("uid", entry.observed().uid())
                .put("resourceVersion", entry.observed().resourceVersion())
                .put("generation", entry.observed().generation())
                .put("ownership", entry.observed().ownership());
        entry.flags().forEach(flag -> node.withArrayProperty("flags").add(flag.name()));
        entry.runs().forEach((content, run) -> node.withObjectProperty("runs").put(content, run.name()));
        return node;
    }

    private static Entry entry(JsonNode node) {
        Set<Entry.Flag> flags = EnumSet.noneOf(Entry.Flag.class);
        Json.texts(node, "/flags").forEach(flag -> flags.add(Entry.Flag.valueOf(flag)));
        Map<String, Entry.JobRun> runs = new LinkedHashMap<>();
        Json.textMap(node, "/runs").forEach((content, run) -> runs.put(content, Entry.JobRun.valueOf(run)));
        return new Entry(
                new ObjectId(text(node, "group"), text(node, "kind"), text(node, "namespace"), text(node, "name")),
                node.required("level").intValue(),
                text(node, "component"),
                text(node, "hash"),
                new Entry.Observed(
                        text(node, "uid"),
                        text(node, "resourceVersion"),
                        node.required("generation").longValue(),
                        text(node, "ownership")),
                flags,
                runs);
    }

    private static String text(JsonNode node, String field) {
        return node.required(field)
                .stringValueOpt()
                .orElseThrow(() -> new IllegalArgumentException(field + " is not text"));
    }
}
