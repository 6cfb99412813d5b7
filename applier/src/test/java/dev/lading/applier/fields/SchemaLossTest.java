package dev.lading.applier.fields;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.RawApi;
import dev.lading.sandbox.Sandbox;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

class SchemaLossTest {
    private static JsonNode schema(String spec) {
        return json(
                "{type: 'object', properties: {spec: {type: 'object', %s}}}",
                spec.replace("OPEN", "'x-kubernetes-preserve-unknown-fields': true")
                        .replace("STRING", "{type: 'string'}"));
    }

    @Test
    void predictsExactlyWhatTheServerPrunes() {
        JsonNode schema = schema("""
                properties: {
                  list: {type: 'array', items: {type: 'object', properties: {a: STRING}}},
                  map: {type: 'object', additionalProperties: {type: 'object', properties: {a: STRING}}},
                  any: {type: 'object', additionalProperties: true},
                  open: {type: 'object', OPEN, properties: {closed: {type: 'object'}}},
                  openList: {type: 'array', OPEN, items: {type: 'object'}},
                  inner: {type: 'object', 'x-kubernetes-embedded-resource': true, properties: {a: STRING}}}""");
        ObjectNode instance = json("""
                {apiVersion: 'loss.lading.test/v1', kind: 'Thing', metadata: {name: 't', labels: {a: 'b'}}, stray: 1,
                 spec: {list: [{a: '1'}, {a: '2', b: 1}], map: {'k.1': {a: '1', b: 1}}, any: {s: 1, o: {b: 1}},
                        open: {x: {y: 1}, closed: {b: 1}}, openList: [{x: 1}],
                        inner: {apiVersion: 'v1', kind: 'X', metadata: {name: 'n'}, a: '1', b: 1}}}""");
        RawApi api = new RawApi(Sandbox.shared());
        api.establish(json("""
                {apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: {name: 'things.loss.lading.test'},
                 spec: {group: 'loss.lading.test', scope: 'Cluster', names: {kind: 'Thing', plural: 'things'},
                        versions: [{name: 'v1', served: true, storage: true, schema: {openAPIV3Schema: %s}}]}}""", schema));

        JsonNode stored = api.create("/apis/loss.lading.test/v1/things?dryRun=All", instance);

        assertThat(SchemaLoss.lostFields(schema, instance))
                .hasSize(6)
                .containsExactlyInAnyOrderElementsOf(FieldDiff.between(instance, stored).stream()
                        .map(FieldChange::path)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            properties: {a: STRING}            | properties: {a: STRING, b: STRING}          | false
            properties: {a: STRING, b: STRING} | properties: {a: STRING}                     | true
            properties: {a: STRING}            | OPEN                                        | false
            properties: {a: STRING}            | additionalProperties: STRING                | false
            additionalProperties: STRING       | properties: {a: STRING}                     | true
            OPEN                               | OPEN                                        | false
            OPEN                               | properties: {a: STRING}                     | true
            OPEN                               | OPEN, properties: {a: {type: 'object'}}     | true
            properties: {l: {type: 'array', items: {type: 'object', OPEN}}} | properties: {l: {type: 'array', items: {type: 'object'}}} | true
            """)
    void instancesNeedReadingOnlyWhenTheSchemaNarrows(String before, String after, boolean mayLose) {
        assertThat(SchemaLoss.mayLose(schema(before), schema(after))).isEqualTo(mayLose);
    }

    @Test
    void aMissingSchemaKeepsEverything() {
        assertThat(SchemaLoss.lostFields(MissingNode.getInstance(), json("{a: {b: 1}}")))
                .isEmpty();
        assertThat(SchemaLoss.mayLose(MissingNode.getInstance(), schema("OPEN")))
                .isTrue();
        assertThat(SchemaLoss.mayLose(schema("OPEN"), MissingNode.getInstance()))
                .isFalse();
    }
}
