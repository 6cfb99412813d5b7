package dev.lading.applier.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fields.SchemaLoss;
import dev.lading.applier.fixtures.RawApi;
import dev.lading.payload.Json;
import dev.lading.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class StatusOnServerTest {
    private static final String SCHEMA = "/spec/versions/0/schema/openAPIV3Schema";

    private final RawApi api = new RawApi(Sandbox.shared());

    @Test
    void ourCrdKeepsEveryStatusWholeAndPrintsThePercentage() {
        OwnCrds.all().forEach(crd -> api.establish(inGroup("own.lading.test", crd.tree())));
        ClusterVersion last = tell(
                "own.lading.test",
                (sent, stored) -> assertThat(stored.path("status")).isEqualTo(sent.path("status")));

        assertThat(last.progress()).isPresent();
        assertThat(Sandbox.shared()
                        .kubectl("get", "clusterversions.own.lading.test")
                        .orThrow())
                .containsPattern(
                        "NAME +VERSION +AVAILABLE +PROGRESSING +PERCENT +SINCE +STATUS\nversion +1.0.0 +True +False +99 ");
    }

    @Tag("shared")
    @ParameterizedTest
    @CsvSource({"4.21.0,Default", "4.21.0,TechPreviewNoUpgrade", "4.22.0,Default", "4.22.0,TechPreviewNoUpgrade"})
    void everyStatusIsValidUnderOpenShiftsCrd(String version, String featureSet) {
        String group = (featureSet + version).toLowerCase(Locale.ROOT) + ".lading.test";
        JsonNode theirs = openShiftCrd(version, "clusterversions-" + featureSet);
        api.establish(inGroup(group, theirs));

        ClusterVersion last = tell(
                group,
                (sent, stored) -> assertThat(stored.path("status"))
                        .isEqualTo(sent.withObjectProperty("status").without("progress")));

        assertThat(last.enabledCapabilities()).contains("Console", "our-own");
        assertThat(SchemaLoss.mayLose(
                        theirs.at(SCHEMA), OwnCrds.all().getFirst().tree().at(SCHEMA)))
                .isFalse();
        assertThat(SchemaLoss.mayLose(
                        openShiftCrd(version, "clusteroperators").at(SCHEMA),
                        OwnCrds.all().getLast().tree().at(SCHEMA)))
                .isFalse();
    }

    /** Writes every transition, and checks that repeating one on what the server stored gives nothing to write. */
    private ClusterVersion tell(String group, BiConsumer<ObjectNode, JsonNode> check) {
        String path = "/apis/" + group + "/v1/clusterversions";
        ClusterVersion cv = ClusterVersion.of(
                api.create(path, ClusterVersion.initial("version").tree().put("apiVersion", group + "/v1")));
        for (UnaryOperator<ClusterVersion> step : Samples.story()) {
            ObjectNode sent = step.apply(cv).tree();
            JsonNode stored = api.replace(path + "/version/status", sent);
            check.accept(sent, stored);
            cv = ClusterVersion.of(stored);
            assertThat(step.apply(cv)).isEqualTo(cv);
        }
        return cv;
    }

    /** So that several variants can stand on one server. */
    private static JsonNode inGroup(String group, JsonNode crd) {
        ObjectNode copy = (ObjectNode) crd.deepCopy();
        copy.putObject("metadata").put("name", Json.text(crd, "/spec/names/plural") + "." + group);
        copy.withObjectProperty("spec")
                .put("group", group)
                .withObjectProperty("names")
                .remove("shortNames");
        return copy;
    }

    private static JsonNode openShiftCrd(String version, String name) {
        Path file = Path.of(
                System.getProperty("lading.root"),
                "../shared/payloads/openshift-" + version,
                "manifests",
                "0000_00_cluster-version-operator_01_" + name + ".crd.yaml");
        return Json.MAPPER.readTree(Sandbox.shared()
                .kubectl("create", "--dry-run=client", "--validate=false", "-o=json", "-f", file.toString())
                .orThrow());
    }
}
