package dev.lading.applier.updates;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.Release;
import dev.lading.applier.status.Transitions;
import dev.lading.payload.Json;
import dev.lading.payload.SemVer;
import dev.lading.registry.graph.ConditionalUpdate;
import dev.lading.registry.graph.GraphRelease;
import dev.lading.registry.graph.Risk;
import dev.lading.registry.graph.UpdateGraph;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** How a channel's updates are written into a ClusterVersion's status, and read back. */
final class AvailableUpdates {
    /** Lists the versions that are further away than {@code availableUpdates} can say. */
    private static final String PATHS = "UpdatePaths";

    private static final String MORE = "and older ones";
    private static final Pattern PATH = Pattern.compile("(\\S+)(?: via (.+))?");
    /** OpenShift's CRD allows no more conditional updates. */
    private static final int MAX_UPDATES = 500;

    private static final int MAX_PATHS = 100;
    private static final int MAX_PATHS_TEXT = 8000;

    private AvailableUpdates() {}

    /** Without a graph, or a place in it, nothing is offered. */
    static ClusterVersion write(ClusterVersion version, @Nullable UpdateGraph graph, Instant now) {
        String current = version.desired().map(Release::version).orElse("");
        ObjectNode tree = version.tree();
        ObjectNode status = tree.withObjectProperty("status");
        ArrayNode available = status.putArray("availableUpdates");
        status.remove("conditionalUpdates");
        if (graph == null || graph.find(current).isEmpty()) {
            return Transitions.remove(ClusterVersion.of(tree), PATHS);
        }
        graph.available(current).stream()
                .limit(MAX_UPDATES)
                .map(AvailableUpdates::json)
                .forEach(available::add);
        List<JsonNode> before = Json.items(version.tree(), "/status/conditionalUpdates");
        graph.conditional(current).stream()
                .limit(MAX_UPDATES)
                .forEach(
                        update -> status.withArrayProperty("conditionalUpdates").add(json(update, before, now)));
        String paths = paths(graph, NextStep.origin(version, graph).orElse(current), current);
        return paths.isEmpty()
                ? Transitions.remove(ClusterVersion.of(tree), PATHS)
                : Transitions.set(ClusterVersion.of(tree), PATHS, Condition.TRUE, "MoreVersionsReachable", paths, now);
    }

    /** Newest first. A version with a safe way to it is recommended, even if the direct step has risks. */
    static List<Choice> read(ClusterVersion version) {
        JsonNode tree = version.tree();
        Map<String, Choice> choices = new LinkedHashMap<>();
        for (JsonNode update : Json.items(tree, "/status/conditionalUpdates")) {
            Release release = Release.fromJson(update.path("release"));
            List<String> risks = Json.items(update, "/risks").stream()
                    .map(risk -> Json.text(risk, "/name") + ": " + Json.text(risk, "/message") + " "
                            + Json.text(risk, "/url"))
                    .toList();
            choices.put(release.version(), new Choice(release.version(), release.image(), false, List.of(), risks));
        }
        pathsText(version).lines().map(PATH::matcher).filter(Matcher::matches).forEach(path -> {
            List<String> via =
                    path.group(2) == null ? List.of() : List.of(path.group(2).split(", ", -1));
            choices.put(path.group(1), new Choice(path.group(1), "", true, via, List.of()));
        });
        for (JsonNode update : Json.items(tree, "/status/availableUpdates")) {
            Release release = Release.fromJson(update);
            choices.put(release.version(), new Choice(release.version(), release.image(), true, List.of(), List.of()));
        }
        return choices.values().stream()
                .filter(choice -> SemVer.parse(choice.version()).isPresent())
                .sorted(Comparator.comparing((Choice choice) ->
                                SemVer.parse(choice.version()).orElseThrow())
                        .reversed())
                .toList();
    }

    /** Whether a version that {@link #read} does not give may be reachable all the same. */
    static boolean incomplete(ClusterVersion version) {
        return pathsText(version).endsWith(MORE);
    }

    private static String pathsText(ClusterVersion version) {
        return version.condition(PATHS).map(Condition::message).orElse("");
    }

    private static String paths(UpdateGraph graph, String origin, String current) {
        List<GraphRelease> listed = graph.available(current);
        SemVer running = graph.require(origin).version();
        List<String> lines = new ArrayList<>();
        int room = MAX_PATHS_TEXT;
        int searches = 0;
        for (GraphRelease release : graph.releases()) {
            String name = release.name();
            if (release.version().compareTo(running) <= 0 || name.equals(current) || listed.contains(release)) {
                continue;
            }
            Optional<String> line = graph.path(origin, name).map(AvailableUpdates::line);
            room -= line.map(text -> text.length() + 1).orElse(0);
            if (room < 0 || ++searches > MAX_PATHS) {
                lines.add(MORE);
                break;
            }
            line.ifPresent(lines::add);
        }
        return String.join("\n", lines);
    }

    private static String line(List<GraphRelease> path) {
        String via = path.subList(0, path.size() - 1).stream()
                .map(step -> step.name())
                .collect(Collectors.joining(", "));
        return path.getLast().version() + (via.isEmpty() ? "" : " via " + via);
    }

    private static ObjectNode json(GraphRelease release) {
        return new Release(release.name(), release.image(), release.url(), release.channels()).toJson();
    }

    private static ObjectNode json(ConditionalUpdate update, List<JsonNode> before, Instant now) {
        ObjectNode node = Json.object().set("release", json(update.release()));
        for (Risk risk : update.risks()) {
            ArrayNode rules = node.withArrayProperty("risks")
                    .addObject()
                    .put("name", risk.name())
                    .put("message", risk.message())
                    .put("url", risk.url())
                    .putArray("matchingRules");
            risk.matchingRules().stream()
                    .map(AvailableUpdates::known)
                    .distinct()
                    .forEach(rules::add);
        }
        String since = before.stream()
                .filter(old -> old.at("/release/version").equals(node.at("/release/version"))
                        && Json.text(old, "/conditions/0/status").equals(update.recommended()))
                .map(old -> Json.text(old, "/conditions/0/lastTransitionTime"))
                .findFirst()
                .orElse(now.truncatedTo(ChronoUnit.SECONDS).toString());
        node.putArray("conditions")
                .addObject()
                .put("type", "Recommended")
                .put("status", update.recommended())
                .put("reason", update.reason())
                .put("message", update.message())
                .put("lastTransitionTime", since);
        return node;
    }

    /** OpenShift's CRD knows two types of rule and their fields. Any other rule is given as one that has no query. */
    private static ObjectNode known(JsonNode rule) {
        ObjectNode node = Json.object().put("type", Json.text(rule, "/type").equals("Always") ? "Always" : "PromQL");
        if (!Json.text(rule, "/promql/promql").isEmpty()) {
            node.putObject("promql").put("promql", Json.text(rule, "/promql/promql"));
        }
        return node;
    }
}
