package dev.lading.applier.updates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.options.Check;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Json;
import dev.lading.registry.graph.UpdateGraph;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class NextStepTest {
    /** 1 → 2 → 3 → 4 and 1 → 2.1. From 2 to 4, and to 5, only at a risk that cannot be evaluated. */
    private static final UpdateGraph GRAPH =
            UpdateGraph.parse(Terse.json("""
                    {nodes: [{version: '1.1.0', payload: 'r.test/a:1'}, {version: '1.2.0', payload: 'r.test/a:2'},
                             {version: '1.3.0', payload: 'r.test/a:3'}, {version: '1.4.0', payload: 'r.test/a:4'},
                             {version: '1.2.1', payload: 'r.test/a:21'}, {version: '1.5.0', payload: 'r.test/a@sha256:5'}],
                     edges: [[0, 1], [1, 2], [2, 3], [0, 4]],
                     conditionalEdges: [
                       {edges: [{from: '1.1.0', to: '1.5.0'}, {from: '1.4.0', to: '1.5.0'},
                                {from: '1.2.0', to: '1.4.0'}],
                        risks: [{name: 'Disks', url: 'https://r.test/disks', message: 'Disks fill.',
                                 matchingRules: [{type: 'Novel'}]}]}]}""").toString().getBytes(StandardCharsets.UTF_8), "stable");

    /** The history is newest first, with a star after a version that is not completed. */
    private static ClusterVersion cluster(String annotations, String request, String... history) {
        ObjectNode tree = (ObjectNode)
                Terse.json("{metadata: {annotations: {%s}}, spec: {desiredUpdate: {%s}}}", annotations, request);
        for (String entry : history) {
            tree.withArray("/status/history")
                    .addObject()
                    .put("version", entry.replace("*", ""))
                    .put("state", entry.endsWith("*") ? "Partial" : "Completed");
        }
        if (history.length > 0) {
            tree.withObject("/status/desired").put("version", history[0].replace("*", ""));
        }
        return ClusterVersion.of(tree);
    }

    private static Goal goal(ClusterVersion version) {
        return ((NextStep.MoveTo) NextStep.of(version, GRAPH)).goal();
    }

    @Test
    void walksToAVersionOrItsImageOneCompletedStepAtATime() {
        assertThat(goal(cluster("", "version: '1.4.0'", "1.1.0")).version()).isEqualTo("1.2.0");
        assertThat(goal(cluster("", "image: 'r.test/a:4'", "1.1.0")).version()).isEqualTo("1.2.0");
        assertThat(NextStep.of(cluster("", "version: '1.4.0'", "1.2.0*", "1.1.0"), GRAPH))
                .isEqualTo(new NextStep.Stay());
        assertThat(goal(cluster("", "version: '1.4.0'", "1.2.0", "1.1.0")).version())
                .isEqualTo("1.3.0");
    }

    @Test
    void anyVersionCanBeTheFirstAndNothingMovesUnasked() {
        assertThat(goal(cluster("", "version: '1.3.0'")).image()).isEqualTo("r.test/a:3");
        assertThat(NextStep.of(cluster("", "", "1.1.0"), GRAPH)).isEqualTo(new NextStep.NotRequested());
    }

    @Test
    void aNewTargetPassesByAStuckStep() {
        assertThat(goal(cluster("", "version: '1.2.1'", "1.2.0*", "1.1.0")).version())
                .isEqualTo("1.2.1");
    }

    @Test
    void aRiskyStepIsTakenOnlyByItsVersionWithItsImageAndIsRecorded() {
        assertThat(NextStep.of(cluster("", "version: '1.5.0'", "1.4.0"), GRAPH)).isInstanceOf(NextStep.NoPath.class);
        assertThat(NextStep.of(cluster("'lading.dev/follow': 'automatic'", "", "1.4.0"), GRAPH))
                .isEqualTo(new NextStep.Stay());
        for (String image : List.of("r.test/a@sha256:5", "mirror.test/a@sha256:5")) {
            String request = "image: '" + image + "'";
            assertThat(NextStep.of(cluster("", request, "1.4.0"), GRAPH)).isInstanceOf(NextStep.NoPath.class);
            Goal accepted = goal(cluster("", request + ", version: '1.5.0'", "1.4.0"));
            assertThat(accepted.image()).isEqualTo(image);
            assertThat(accepted.risks()).singleElement().asString().contains("Disks");
        }
    }

    @Test
    void anImageIsReachedByTheLongerWayWhenTheDirectStepIsRisky() {
        assertThat(goal(cluster("", "image: 'r.test/a:4'", "1.2.0")).version()).isEqualTo("1.3.0");
    }

    @Test
    void followingOffersOneStepAndARequestPinsTheRelease() {
        String manual = "'lading.dev/follow': 'manual'";
        assertThat(goal(cluster(manual, "", "1.1.0")))
                .isEqualTo(new Goal("1.2.0", "r.test/a:2", Set.of(), false, true, List.of()));
        assertThat(NextStep.of(cluster(manual, "", "1.2.0*", "1.1.0"), GRAPH)).isEqualTo(new NextStep.Stay());
        assertThat(NextStep.of(cluster(manual, "version: '1.1.0'", "1.1.0"), GRAPH))
                .isEqualTo(new NextStep.Stay());
    }

    @Test
    void aWaiverHoldsForItsTargetAlone() {
        String waiver = "'lading.dev/waivers': '1.3.0 signature'";
        assertThat(goal(cluster(waiver, "version: '1.3.0'", "1.2.0")).waivers()).containsExactly(Check.SIGNATURE);
        assertThat(goal(cluster(waiver, "version: '1.3.0'", "1.1.0")).waivers()).isEmpty();
        ClusterVersion another = cluster(waiver, "version: '1.2.0'", "1.1.0");
        assertThat(goal(another).waivers()).isEmpty();
        assertThat(new UpgradeAnnotations(another).cleanupPatch())
                .contains((ObjectNode) Terse.json("{metadata: {annotations: {'lading.dev/waivers': null}}}"));
    }

    @Test
    void waiversOfTheSignatureAndOfVersionRulesEndWhenTheirTargetCompletes() {
        String waivers = "'lading.dev/waivers': '1.1.0 downgrade signature foreign-owner'";

        assertThat(new UpgradeAnnotations(cluster(waivers, "version: '1.1.0'", "1.1.0*", "1.2.0")).cleanupPatch())
                .isEmpty();
        assertThat(new UpgradeAnnotations(cluster(waivers, "version: '1.1.0'", "1.2.0", "1.1.0")).cleanupPatch())
                .isEmpty();
        assertThat(new UpgradeAnnotations(cluster(waivers, "version: '1.1.0'", "1.1.0", "1.2.0")).cleanupPatch())
                .contains((ObjectNode)
                        Terse.json("{metadata: {annotations: {'lading.dev/waivers': '1.1.0 foreign-owner'}}}"));
    }

    @Test
    void forceWaivesTheSignatureAndTheVersionRulesOnly() {
        Goal forced = goal(cluster("", "image: 'r.test/a:4', force: true", "1.1.0"));
        assertThat(forced.version()).isEqualTo("1.4.0");
        assertThat(forced.waivers())
                .containsAll(Check.VERSION_RULES)
                .contains(Check.SIGNATURE)
                .hasSize(Check.VERSION_RULES.size() + 1);
    }

    @Test
    void theChoicesAreReadBackFromAStatusThatThenHoldsStill() {
        ClusterVersion offered = AvailableUpdates.write(cluster("", "", "1.1.0"), GRAPH, Instant.EPOCH);

        assertThat(Requests.choices(offered))
                .containsExactly(
                        new Choice(
                                "1.5.0",
                                "r.test/a@sha256:5",
                                false,
                                List.of(),
                                List.of("Disks: Disks fill. https://r.test/disks")),
                        new Choice("1.4.0", "", true, List.of("1.2.0", "1.3.0"), List.of()),
                        new Choice("1.3.0", "", true, List.of("1.2.0"), List.of()),
                        new Choice("1.2.1", "r.test/a:21", true, List.of(), List.of()),
                        new Choice("1.2.0", "r.test/a:2", true, List.of(), List.of()));
        assertThat(Json.text(offered.tree(), "/status/conditionalUpdates/0/conditions/0/status"))
                .isEqualTo("Unknown");
        assertThat(AvailableUpdates.write(offered, GRAPH, Instant.now())).isEqualTo(offered);
    }
}
