package dev.lading.applier.state;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The objects of one release. Changes are kept in memory until {@link #flush}. An entry stays in the shard that it
 * was first put in, so a flush that is cut short loses none.
 */
public final class Inventory {
    private static final int WRITE_ATTEMPTS = 5;

    private static final class Shard {
        final Map<ObjectId, Entry> entries = new LinkedHashMap<>();
        String resourceVersion = "";
        boolean dirty = true;
        int load;
    }

    private final String release;
    private final List<Shard> shards = new ArrayList<>();
    private final Map<ObjectId, Shard> shardOf = new HashMap<>();
    private final Object flushing = new Object();
    private boolean damaged;
    private String settings = "";
    private int storedShards;

    private Inventory(String release) {
        this.release = release;
    }

    /** @throws RefusedException when a later Lading wrote it */
    public static Inventory read(Api api, String release) {
        return of(
                release,
                api.list(Resource.CONFIG_MAPS.list(Home.NAMESPACE, false).with("labelSelector", selector(release))));
    }

    /** Selects the ConfigMaps that a release's inventory is stored in. */
    public static String selector(String release) {
        return InventoryFormat.LABEL + "=" + release;
    }

    static Inventory of(String release, List<JsonNode> configMaps) {
        Inventory inventory = new Inventory(release);
        Map<ObjectId, JsonNode> stored = configMaps.stream()
                .collect(Collectors.toMap(found -> ObjectId.of(Kinds.CONFIG_MAP, found), found -> found));
        int declared = configMaps.stream()
                .mapToInt(found -> InventoryFormat.number(found, "shards"))
                .max()
                .orElse(0);
        int count = IntStream.rangeClosed(1, stored.size() + InventoryFormat.SHARD_SIZE)
                .filter(number -> stored.containsKey(InventoryFormat.id(release, number - 1)))
                .max()
                .orElse(0);
        IntStream.range(0, count).forEach(index -> inventory.load(stored.get(InventoryFormat.id(release, index))));
        inventory.storedShards = count;
        if (declared > count) {
            inventory.damaged = true;
            inventory.markUnsaved();
        }
        return inventory;
    }

    /** Whether a shard was missing or unreadable. Its objects are adopted anew, and none of them is deleted. */
    public boolean damaged() {
        return damaged;
    }

    /** A copy of the {@link Remembered} settings, for when the ClusterVersion is lost. */
    public synchronized Remembered remembered() {
        return Remembered.parse(settings);
    }

    public synchronized void remember(Remembered next) {
        String text = next.text();
        if (!text.equals(settings)) {
            settings = text;
            markUnsaved();
        }
    }

    public synchronized Optional<Entry> find(ObjectId id) {
        return Optional.ofNullable(shardOf.get(id)).map(shard -> shard.entries.get(id));
    }

    public synchronized List<Entry> entries() {
        return shards.stream().flatMap(shard -> shard.entries.values().stream()).toList();
    }

    /** The entries of objects that were in the payload when it was last applied, or that await pruning. */
    public List<Entry> current() {
        return entries().stream()
                .filter(entry -> !entry.is(Entry.Flag.LEFT_BEHIND))
                .toList();
    }

    /** Changes an entry, starting from a blank one if there is none. */
    public synchronized void update(ObjectId id, UnaryOperator<Entry> change) {
        Shard shard = shardOf.computeIfAbsent(id, this::place);
        Entry next = change.apply(shard.entries.getOrDefault(id, Entry.blank(id)));
        shard.dirty |= !next.equals(shard.entries.put(id, next));
    }

    public synchronized void remove(ObjectId id) {
        Shard shard = shardOf.remove(id);
        if (shard != null) {
            shard.entries.remove(id);
            shard.load -= InventoryFormat.weight(id);
            shard.dirty = true;
        }
    }

    /**
     * Stores what changed. New shards are added in order and only then announced by the first, so a flush that is cut
     * short leaves no gap that would pass for damage.
     */
    public void flush(Api api) {
        synchronized (flushing) {
            while (storedShards < shardCount()) {
                flush(api, storedShards, storedShards + 1);
                if (storedShards++ > 0) {
                    markFirstUnsaved();
                }
            }
            for (int index = 0; index < storedShards; index++) {
                flush(api, index, storedShards);
            }
        }
    }

    /** Deletes the stored inventory of a release that has no object left. */
    public void discard(Api api) {
        for (int index = shardCount() - 1; index >= 0; index--) {
            api.deleteIfPresent(Resource.CONFIG_MAPS, InventoryFormat.id(release, index));
        }
    }

    /** Makes the next flush store every shard, for when the stored copy was lost or changed by someone else. */
    public synchronized void markUnsaved() {
        shards.forEach(shard -> shard.dirty = true);
    }

    private synchronized void markFirstUnsaved() {
        shards.getFirst().dirty = true;
    }

    private void load(@Nullable JsonNode configMap) {
        if (configMap != null && settings.isEmpty()) {
            settings = Json.text(configMap, "/data/settings");
        }
        Shard shard = new Shard();
        shards.add(shard);
        Optional<List<Entry>> entries = Optional.ofNullable(configMap).flatMap(InventoryFormat::read);
        damaged |= entries.isEmpty();
        shard.dirty = entries.isEmpty();
        shard.resourceVersion = configMap == null ? "" : Meta.resourceVersion(configMap);
        entries.orElse(List.of()).stream()
                .filter(entry -> shardOf.putIfAbsent(entry.id(), shard) == null)
                .forEach(entry -> shard.entries.put(entry.id(), entry));
        shard.load = shard.entries.keySet().stream()
                .mapToInt(InventoryFormat::weight)
                .sum();
    }

    private synchronized int shardCount() {
        return shards.size();
    }

    private Shard place(ObjectId id) {
        int weight = InventoryFormat.weight(id);
        Shard roomy = shards.stream()
                .filter(shard -> shard.load + weight <= InventoryFormat.SHARD_SIZE)
                .findFirst()
                .orElseGet(() -> {
                    shards.add(new Shard());
                    return shards.getLast();
                });
        roomy.load += weight;
        return roomy;
    }

    private void flush(Api api, int index, int announced) {
        Shard shard;
        ObjectNode configMap;
        synchronized (this) {
            shard = shards.get(index);
            if (!shard.dirty) {
                return;
            }
            shard.dirty = false;
            configMap = InventoryFormat.write(release, index, announced, settings, shard.entries.values());
        }
        try {
            shard.resourceVersion = store(api, configMap, shard.resourceVersion);
        } catch (RuntimeException e) {
            markUnsaved();
            throw e;
        }
    }

    /** The resourceVersion fences off a write that was frozen on its way; each new attempt checks the Lease again. */
    private static String store(Api api, ObjectNode configMap, String lastSeen) {
        ObjectId id = ObjectId.of(configMap);
        String resourceVersion = lastSeen;
        for (int attempt = 1; ; attempt++) {
            try {
                configMap.withObjectProperty("metadata").put("resourceVersion", resourceVersion);
                return Meta.resourceVersion(
                        resourceVersion.isEmpty()
                                ? Home.create(api::send, Resource.CONFIG_MAPS, configMap)
                                : api.send(Resource.CONFIG_MAPS
                                        .replace(id, configMap)
                                        .metadataOnly(true)));
            } catch (ApiException e) {
                if (attempt == WRITE_ATTEMPTS || !(e.is(Fault.CONFLICT) || e.is(Fault.NOT_FOUND))) {
                    throw e;
                }
                resourceVersion = api.find(Resource.CONFIG_MAPS.get(id).metadataOnly(true))
                        .map(Meta::resourceVersion)
                        .orElse("");
            }
        }
    }
}
