package dev.lading.payload.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Finding;
import dev.lading.payload.Fixtures;
import dev.lading.payload.Json;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

class QuotedScalarsTest {
    private static List<String> refused(Manifest manifest) {
        List<Finding> findings = new ArrayList<>();
        new QuotedScalars()
                .check(manifest, new Catalog(List.of(), Layout.PLAIN), new Report(manifest.place(), findings::add));
        return findings.stream()
                .map(finding -> finding.rule() + " " + finding.field())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scheduling.k8s.io/v1 | PriorityClass | value: "1000" | not-a-number value
            scheduling.k8s.io/v1 | PriorityClass | globalDefault: "false" | not-a-boolean globalDefault
            apps/v1 | Deployment | spec: {replicas: $COUNT} | not-a-number spec.replicas
            v1 | Service | spec: {ports: [{port: http, targetPort: http}]} | not-a-number spec.ports[0].port
            v1 | Pod | spec: {securityContext: {supplementalGroups: [1, "2"]}} | not-a-number spec.securityContext.supplementalGroups[1]
            v1 | Pod | spec: {containers: [{livenessProbe: {httpGet: {port: "80"}}}]} | not-a-number spec.containers[0].livenessProbe.httpGet.port
            policy/v1 | PodDisruptionBudget | spec: {minAvailable: "1"} | not-a-number spec.minAvailable
            policy/v1 | PodDisruptionBudget | spec: {minAvailable: 50%} |
            v1 | ConfigMap | data: {replicas: "2", paused: "true"} |
            example.com/v1 | Zone | spec: {replicas: "2"} |
            """)
    void refusesTextOnlyWhereTheApiDoes(String apiVersion, String kind, String fields, String expected) {
        Manifest manifest = Fixtures.read(
                        "{apiVersion: %s, kind: %s, metadata: {name: a}, %s}".formatted(apiVersion, kind, fields))
                .manifests()
                .getFirst();

        assertThat(refused(manifest)).isEqualTo(expected == null ? List.of() : List.of(expected));
    }

    @Test
    @Tag("slow")
    void refusesNothingThatAServersSchemasAllow() {
        var bare = SandboxOptions.defaults().withControllerManager(false).withStandIn(false);
        JsonNode definitions;
        try (var sandbox = Sandbox.start(bare)) {
            definitions = Json.MAPPER
                    .readTree(sandbox.kubectl("get", "--raw", "/openapi/v2").orThrow())
                    .path("definitions");
        }
        List<Manifest> filled = new ArrayList<>();
        for (JsonNode schema : definitions) {
            JsonNode type = schema.at("/x-kubernetes-group-version-kind/0");
            if (Json.text(schema, "/properties/metadata/$ref").endsWith("ObjectMeta") && type.isObject()) {
                ObjectNode tree = ((ObjectNode) sample(schema, definitions))
                        .put("apiVersion", (Json.text(type, "/group") + "/v1").replaceFirst("^/", ""))
                        .put("kind", Json.text(type, "/kind"));
                filled.add(new Manifest(new Place("sample", 1), tree));
            }
        }

        assertThat(filled)
                .hasSizeGreaterThan(50)
                .flatMap(QuotedScalarsTest::refused)
                .isEmpty();
    }

    /** Every field, with digits wherever text belongs and a telling key wherever the author chooses one. */
    private static JsonNode sample(JsonNode schema, JsonNode definitions) {
        String reference = Json.text(schema, "/$ref").replace("#/definitions/", "");
        if (reference.endsWith("IntOrString")) {
            return IntNode.valueOf(1);
        }
        if (!reference.isEmpty() && !reference.endsWith("JSONSchemaProps")) {
            return sample(definitions.path(reference), definitions);
        }
        return switch (Json.text(schema, "/type")) {
            case "string" -> StringNode.valueOf("1");
            case "integer", "number" -> IntNode.valueOf(1);
            case "boolean" -> BooleanNode.TRUE;
            case "array" -> Json.object().arrayNode().add(sample(schema.path("items"), definitions));
            default -> {
                ObjectNode object = Json.object();
                schema.path("properties")
                        .properties()
                        .forEach(field -> object.set(field.getKey(), sample(field.getValue(), definitions)));
                yield object.isEmpty() ? object.put("replicas", "1") : object;
            }
        };
    }
}
