package dev.lading.registry.graph;

import dev.lading.payload.Json;
import dev.lading.payload.SemVer;
import dev.lading.registry.graph.GraphException.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads the Cincinnati format. It is strict, since a misread risk would make an unsafe update look available. */
final class GraphParser {
    private GraphParser() {}

    static UpdateGraph parse(byte[] json, String channel) {
        JsonNode root;
        try {
            root = Json.MAPPER.readTree(json);
        } catch (JacksonException _) {
            throw invalid("the graph is not JSON");
        }
        if (!root.path("nodes").isArray()) {
            throw invalid("the graph has no list of nodes");
        }
        List<String> versions = new ArrayList<>();
        Map<String, GraphRelease> releases = new HashMap<>();
        for (JsonNode node : list(root, "nodes")) {
            GraphRelease release = release(node, "nodes[" + versions.size() + "]");
            versions.add(release.name());
            if (releases.put(versions.getLast(), release) != null) {
                throw invalid("the graph lists version " + release.version() + " twice");
            }
        }
        releases.values().removeIf(release -> !release.isIn(channel));
        return new UpdateGraph(channel, releases, edges(root, versions), risks(root));
    }

    private static GraphRelease release(JsonNode node, String place) {
        SemVer version = SemVer.parse(Json.text(node, "/version"))
                .orElseThrow(() -> invalid(place + ".version is not a semantic version"));
        if (!Json.text(node, "/payload").matches("\\p{Graph}+")) {
            throw invalid(place + ".payload does not name an image");
        }
        return new GraphRelease(version, Json.text(node, "/payload"), Json.textMap(node, "/metadata"));
    }

    private static Map<String, Set<String>> edges(JsonNode root, List<String> versions) {
        Map<String, Set<String>> edges = new HashMap<>();
        for (JsonNode edge : list(root, "edges")) {
            int from = edge.path(0).intValue(-1);
            int to = edge.path(1).intValue(-1);
            if (edge.size() != 2 || Math.min(from, to) < 0 || Math.max(from, to) >= versions.size()) {
                throw invalid("an edge is not a pair of indexes into nodes");
            }
            if (from != to) {
                edges.computeIfAbsent(versions.get(from), _ -> new HashSet<>()).add(versions.get(to));
            }
        }
        return edges;
    }

    /** An update that several entries list has the risks of them all. One with none is withdrawn altogether. */
    private static Map<String, Map<String, List<Risk>>> risks(JsonNode root) {
        Map<String, Map<String, List<Risk>>> byEdge = new HashMap<>();
        for (JsonNode group : list(root, "conditionalEdges")) {
            List<Risk> risks =
                    list(group, "risks").stream().map(GraphParser::risk).toList();
            for (JsonNode edge : list(group, "edges")) {
                if (Json.text(edge, "/from").isEmpty() || Json.text(edge, "/to").isEmpty()) {
                    throw invalid("a conditional edge does not name its from and to versions");
                }
                byEdge.computeIfAbsent(Json.text(edge, "/from"), _ -> new HashMap<>())
                        .merge(Json.text(edge, "/to"), risks, GraphParser::together);
            }
        }
        return byEdge;
    }

    /** A status can hold each name once. */
    private static List<Risk> together(List<Risk> first, List<Risk> more) {
        Map<String, Risk> byName = new LinkedHashMap<>();
        Stream.concat(first.stream(), more.stream()).forEach(risk -> byName.putIfAbsent(risk.name(), risk));
        return List.copyOf(byName.values());
    }

    private static Risk risk(JsonNode risk) {
        var read = new Risk(
                Json.text(risk, "/name"),
                Json.text(risk, "/url"),
                Json.text(risk, "/message"),
                list(risk, "matchingRules"));
        if (read.name().isEmpty()
                || read.url().isEmpty()
                || read.message().isEmpty()
                || read.matchingRules().isEmpty()) {
            throw invalid("a risk lacks its name, url, message or matchingRules");
        }
        return read;
    }

    private static List<JsonNode> list(JsonNode parent, String field) {
        if (!parent.isObject()
                || (parent.hasNonNull(field) && !parent.path(field).isArray())) {
            throw invalid(field + " is not a list inside an object");
        }
        return Json.items(parent, "/" + field);
    }

    private static GraphException invalid(String why) {
        return GraphException.unable(Reason.RESPONSE_INVALID, why);
    }
}
