package dev.lading.registry.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.ReleaseMetadata;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpdateGraphTest {
    private static final String WRITTEN = GraphWriter.write(Map.of(
            "r.test/a@0", release("1.0.0", "stable, fast", "0.9.0"),
            "r.test/a@1", release("1.2.0", "stable,fast", "1.0.0"),
            "r.test/a@2", release("1.10.0", "fast", "1.0.0"),
            "r.test/a@3", release("2.0.0", "", "1.2.0", "1.10.0"),
            "r.test/a@4", release("3.0.0", "fast", "2.0.0"),
            "r.test/a@5", release("4.0.0", "fast")));

    private static ReleaseMetadata release(String version, String channels, String... previous) {
        return new ReleaseMetadata(
                version,
                List.of(previous),
                List.of(),
                Map.of("io.openshift.upgrades.graph.release.channels", channels));
    }

    private static UpdateGraph graph(String channel, String conditionalEdges) {
        String json = WRITTEN.replaceFirst("\"conditionalEdges\" : \\[", "$0" + conditionalEdges);
        return UpdateGraph.parse(json.getBytes(UTF_8), channel);
    }

    private static String risky(String name, String... ruleTypes) {
        return """
                {"edges": [{"from": "1.0.0", "to": "1.10.0"}], "risks": [{"name": "%s", "message": "It leaks.",
                 "url": "https://a.test", "matchingRules": [{"type": "%s"}]}]}
                """.formatted(name, String.join("\"}, {\"type\": \"", ruleTypes));
    }

    private static List<String> versions(List<GraphRelease> releases) {
        return releases.stream().map(release -> release.version().toString()).toList();
    }

    @Test
    void oneFileServesEveryChannel() {
        assertThat(versions(graph("fast", "").available("1.0.0"))).containsExactly("1.10.0", "1.2.0");
        assertThat(versions(graph("stable", "").available("1.0.0"))).containsExactly("1.2.0");
        assertThat(versions(graph("stable", "").pathToLatest("1.0.0"))).containsExactly("1.2.0", "2.0.0");
        assertThatThrownBy(() -> graph("stable", "").available("1.10.0"))
                .hasMessage(
                        "Unable to retrieve available updates: currently reconciling cluster version 1.10.0 not found in the \"stable\" channel");
    }

    @Test
    void aPathIsShortestAndPrefersNewerSteps() {
        UpdateGraph graph = graph("fast", "");
        assertThat(versions(graph.pathToLatest("1.0.0"))).containsExactly("1.10.0", "2.0.0", "3.0.0");
        assertThat(graph.path("2.0.0", "2.0.0")).contains(List.of());
        assertThat(graph.path("1.0.0", "4.0.0")).isEmpty();
        assertThat(graph.path("2.0.0", "1.0.0")).isEmpty();
        assertThat(graph.pathToLatest("3.0.0")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Leak, Always, False, Leak",
        "a leak, Always, False, ExposedToRisks",
        "Leak, PromQL Always, False, Leak",
        "Leak, PromQL, Unknown, EvaluationFailed",
        "Leak, Novel, Unknown, EvaluationFailed"
    })
    void aRiskyUpdateIsListedButNeverOnAPath(String name, String rules, String recommended, String reason) {
        UpdateGraph graph = graph("fast", risky(name, rules.split(" ", -1)));
        ConditionalUpdate update = graph.conditional("1.0.0").getFirst();
        assertThat(List.of(update.recommended(), update.reason())).containsExactly(recommended, reason);
        assertThat(update.message()).endsWith("It leaks. https://a.test");
        assertThat(versions(graph.path("1.0.0", "2.0.0").orElseThrow())).containsExactly("1.2.0", "2.0.0");
        assertThat(graph.path("1.0.0", "1.10.0")).isEmpty();
    }

    @Test
    void anUpdateListedTwiceHasTheRisksOfBoth() {
        UpdateGraph graph =
                graph("fast", String.join(",", risky("A", "Always"), risky("B", "Always"), risky("A", "Always")));
        assertThat(graph.conditional("1.0.0").getFirst().risks())
                .map(Risk::name)
                .containsExactly("A", "B");
        assertThat(versions(graph.available("1.0.0"))).containsExactly("1.2.0");
    }

    @Test
    void twoImagesCannotShareAVersion() {
        assertThatThrownBy(() -> GraphWriter.write(Map.of("a", release("1.0.0", ""), "b", release("1.0.0", ""))))
                .hasMessage("b: version 1.0.0 is also that of a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>",
                "[]",
                "{'nodes': [{'version': 'v1', 'payload': 'a'}]}",
                "{'nodes': [{'version': '1.0.0'}]}",
                "{'nodes': [], 'edges': [[0, 1]]}",
                "{'nodes': [], 'edges': [['a', 'b']]}",
                "{'nodes': [], 'conditionalEdges': {}}",
                "{'nodes': [], 'conditionalEdges': [{'edges': [[0, 1]]}]}",
                "{'nodes': [], 'conditionalEdges': [{'risks': [{}]}]}"
            })
    void aMalformedGraphIsInvalid(String json) {
        assertThatThrownBy(() -> UpdateGraph.parse(json.replace('\'', '"').getBytes(UTF_8), "a"))
                .isInstanceOfSatisfying(
                        GraphException.class, e -> assertThat(e.reason()).hasToString("ResponseInvalid"));
    }
}
