package dev.lading.registry.graph;

import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import dev.lading.payload.ReleaseMetadata;
import dev.lading.payload.SemVer;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes one graph for all channels. Each node lists its own, and readers keep those of the channel they follow. */
public final class GraphWriter {
    private GraphWriter() {}

    /** The same releases, by image, give the same text in any order. Edges to versions not among them are left out. */
    public static String write(Map<String, ReleaseMetadata> releases) {
        Map<SemVer, Map.Entry<String, ReleaseMetadata>> ordered = new TreeMap<>();
        for (var release : new TreeMap<>(releases).entrySet()) {
            SemVer version = SemVer.parse(release.getValue().version())
                    .orElseThrow(() -> refusal(release.getKey(), "its version is not a semantic version"));
            var other = ordered.put(version, Map.entry(release.getKey(), release.getValue()));
            if (other != null) {
                throw refusal(release.getKey(), "version " + version + " is also that of " + other.getKey());
            }
        }
        ObjectNode graph = Json.object().put("version", 1);
        ArrayNode nodes = graph.putArray("nodes");
        Map<String, Integer> indexes = new HashMap<>();
        for (var release : ordered.values()) {
            indexes.put(release.getValue().version(), nodes.size());
            ObjectNode node = nodes.addObject()
                    .put("version", release.getValue().version())
                    .put("payload", release.getKey());
            release.getValue().metadata().forEach(node.putObject("metadata")::put);
        }
        Map<Integer, SortedSet<Integer>> targets = new TreeMap<>();
        for (ReleaseMetadata release : releases.values()) {
            release.previous().forEach(from -> link(targets, indexes, from, release.version()));
            release.next().forEach(to -> link(targets, indexes, release.version(), to));
        }
        ArrayNode edges = graph.putArray("edges");
        targets.forEach(
                (from, all) -> all.forEach(to -> edges.addArray().add(from).add(to)));
        graph.putArray("conditionalEdges");
        return graph.toPrettyString() + "\n";
    }

    private static void link(
            Map<Integer, SortedSet<Integer>> targets, Map<String, Integer> indexes, String from, String to) {
        Integer source = indexes.get(from);
        Integer target = indexes.get(to);
        if (source != null && target != null && !from.equals(to)) {
            targets.computeIfAbsent(source, _ -> new TreeSet<>()).add(target);
        }
    }

    private static PayloadException refusal(String image, String why) {
        return new PayloadException(Finding.error("release-metadata", new Place(image, 0), "", why, ""));
    }
}
