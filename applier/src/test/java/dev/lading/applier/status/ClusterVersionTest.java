package dev.lading.applier.status;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ClusterVersionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{spec: 3, status: 'x', metadata: []}",
                "{status: {history: [7, {state: 1, startedTime: 'never'}], conditions: [null, {}, {type: 'A'}, {type: 'A'}], desired: [], progress: 1}}",
                "{spec: {overrides: {}, capabilities: 'all', desiredUpdate: 1}, status: {capabilities: [], availableUpdates: 2}}"
            })
    void aDamagedObjectReadsAsEmptyAndIsRepaired(String damaged) {
        ClusterVersion cv = ClusterVersion.of(json(damaged));
        assertThat(List.of(cv.desired(), cv.progress(), cv.lastCompleted(), cv.desiredUpdate()))
                .allMatch(Optional::isEmpty);
        assertThat(cv.unmanaged()).isEmpty();
        for (UnaryOperator<ClusterVersion> step : Samples.story()) {
            cv = step.apply(cv);
        }
        assertThat(cv.lastCompleted()).isPresent();
        assertThat(cv.conditions().stream().map(Condition::type)).doesNotHaveDuplicates();
    }

    @Test
    void fieldsThatLadingDoesNotKnowAreKept() {
        ClusterVersion cv = ClusterVersion.of(
                json("{spec: {x: 1}, status: {y: 2, history: [{z: 3}], conditions: [{type: 'Failing', w: 4}]}}"));
        JsonNode tree = Samples.start(cv, "1.0.0").tree();
        assertThat(Stream.of("/spec/x", "/status/y", "/status/history/1/z", "/status/conditions/0/w")
                        .map(pointer -> tree.at(pointer).intValue()))
                .containsExactly(1, 2, 3, 4);
    }

    @Test
    void readsWhatAnAdministratorAsksFor() {
        ClusterVersion cv = ClusterVersion.of(json("""
                {metadata: {annotations: {'lading.dev/paused': 'true'}},
                 spec: {desiredUpdate: {version: '2.0.0', image: '', architecture: '', force: true},
                        overrides: [{group: 'apps', kind: 'Deployment', namespace: 'a', name: 'b', unmanaged: true},
                                    {group: '', kind: 'Secret', namespace: 'a', name: 'c', unmanaged: false}]}}"""));
        assertThat(cv.paused()).isTrue();
        assertThat(cv.desiredUpdate()).contains(new DesiredUpdate("2.0.0", "", true));
        assertThat(cv.unmanaged()).containsExactly(ObjectId.of(Kinds.DEPLOYMENT, "a", "b"));
    }

    @Test
    void progressIsBoundedAndKeepsTheFailures() {
        List<Blocker> blockers = IntStream.range(0, 500)
                .mapToObj(i -> Samples.blocker("c" + i, "R", i == 499))
                .toList();
        List<Component> components = IntStream.range(0, 5000)
                .mapToObj(i -> new Component("c" + i, 0, 1, i == 4999 ? Samples.T0 : null, null))
                .toList();
        Progress big = new Progress(
                "1",
                Phase.UPGRADING,
                0,
                0,
                5000,
                Samples.T0,
                List.of(new Level(1, 0, 1, 1, 5000, components)),
                blockers);

        Progress read = Progress.fromJson(big.toJson()).orElseThrow();
        assertThat(read.blockers()).hasSize(50).anyMatch(Blocker::failed);
        assertThat(read.levels().getFirst().components())
                .hasSize(300)
                .anyMatch(component -> component.name().equals("c4999"));
        assertThat(read.toJson()).isEqualTo(big.toJson());
        assertThat(Transitions.working(Samples.installing(), big, Samples.T0)
                        .condition("Waiting")
                        .orElseThrow()
                        .message())
                .startsWith("Deployment c499/app")
                .matches("(?s).*]\nand \\d+ more");
    }
}
