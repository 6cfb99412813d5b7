package dev.lading.registry.graph;

import dev.lading.registry.graph.GraphException.Reason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * One channel's releases and the updates between them. Lists are newest first. A method that is given a starting
 * version outside the channel throws {@link GraphException} with VersionNotFound.
 */
public final class UpdateGraph {
    private static final Comparator<GraphRelease> NEWEST_FIRST =
            Comparator.comparing(GraphRelease::version).reversed();

    private final String channel;
    private final Map<String, GraphRelease> releases;
    private final Map<String, Set<String>> edges;
    private final Map<String, Map<String, List<Risk>>> risks;

    UpdateGraph(
            String channel,
            Map<String, GraphRelease> releases,
            Map<String, Set<String>> edges,
            Map<String, Map<String, List<Risk>>> risks) {
        this.channel = channel;
        this.releases = releases;
        this.edges = edges;
        this.risks = risks;
    }

    /** Reads a Cincinnati document and keeps the channel's releases, since a static host cannot do that. */
    public static UpdateGraph parse(byte[] json, String channel) {
        return GraphParser.parse(json, channel);
    }

    public List<GraphRelease> releases() {
        return releases.values().stream().sorted(NEWEST_FIRST).toList();
    }

    public Optional<GraphRelease> find(String version) {
        return Optional.ofNullable(releases.get(version));
    }

    public GraphRelease require(String version) {
        return find(version)
                .orElseThrow(() -> GraphException.unable(
                        Reason.VERSION_NOT_FOUND,
                        "currently reconciling cluster version %s not found in the \"%s\" channel"
                                .formatted(version, channel)));
    }

    /** The updates one step away that carry no risk. */
    public List<GraphRelease> available(String from) {
        require(from);
        Set<String> risky = risks.getOrDefault(from, Map.of()).keySet();
        return edges.getOrDefault(from, Set.of()).stream()
                .filter(to -> !risky.contains(to))
                .flatMap(to -> find(to).stream())
                .sorted(NEWEST_FIRST)
                .toList();
    }

    public List<ConditionalUpdate> conditional(String from) {
        require(from);
        return risks.getOrDefault(from, Map.of()).entrySet().stream()
                .filter(update -> !update.getValue().isEmpty())
                .flatMap(update ->
                        find(update.getKey()).map(to -> new ConditionalUpdate(to, update.getValue())).stream())
                .sorted(Comparator.comparing(ConditionalUpdate::release, NEWEST_FIRST))
                .toList();
    }

    /**
     * The fewest available updates that lead to a version, ending with it; no steps from a version to itself. Of
     * equal paths, the one whose earlier steps are newer, so asking again from any step gives the rest of it.
     */
    public Optional<List<GraphRelease>> path(String from, String to) {
        Map<String, String> cameFrom = explore(from);
        return cameFrom.containsKey(to) ? Optional.of(trace(cameFrom, from, to)) : Optional.empty();
    }

    /** The path to the newest version that can be reached; no steps when that is the starting one. */
    public List<GraphRelease> pathToLatest(String from) {
        Map<String, String> cameFrom = explore(from);
        GraphRelease latest = require(from);
        for (GraphRelease release : releases()) {
            if (cameFrom.containsKey(release.name()) && NEWEST_FIRST.compare(release, latest) < 0) {
                latest = release;
            }
        }
        return trace(cameFrom, from, latest.name());
    }

    private Map<String, String> explore(String from) {
        Map<String, String> cameFrom = new HashMap<>(Map.of(from, from));
        Queue<String> frontier = new ArrayDeque<>(List.of(from));
        while (!frontier.isEmpty()) {
            String version = frontier.remove();
            for (GraphRelease next : available(version)) {
                if (cameFrom.putIfAbsent(next.name(), version) == null) {
                    frontier.add(next.name());
                }
            }
        }
        return cameFrom;
    }

    private List<GraphRelease> trace(Map<String, String> cameFrom, String from, String to) {
        List<GraphRelease> steps = new ArrayList<>();
        for (String version = to; !version.equals(from); version = cameFrom.getOrDefault(version, from)) {
            steps.add(require(version));
        }
        return List.copyOf(steps.reversed());
    }
}
