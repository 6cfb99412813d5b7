package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Finding;
import dev.lading.payload.Manifest;
import dev.lading.sandbox.SandboxOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class CurrentServerTest extends ServerContract {
    CurrentServerTest() {
        super(SandboxOptions.DEFAULT_KUBERNETES_VERSION);
    }

    @Test
    void aConvertedCrdKeepsNullsAndUnknownFieldsAndStillValidates() {
        install(Fixtures.crd("kept", """
                validation:
                  openAPIV3Schema:
                    properties:
                      spec:
                        type: object
                        properties:
                          note: {description: anything}
                          size: {type: integer, default: 3}
                          parts: {type: array, items: {type: object, properties: {name: {type: string}}}}
                          pin: {allOf: [{properties: {set: {type: boolean, nullable: true}, id: {type: string}}}]}
                          open: {type: object, additionalProperties: true}
                          owner: {oneOf: [{type: string}, {type: object, required: [name]}]}
                """));
        String spec = "spec: {note: null, parts: [{a: {b: null}}], open: {a: {b: 1}}, owner: me, extra: [{a: 1}] %s}";

        assertThat(server.tryApply(thing(spec.formatted(""))).content()).isEqualTo(thing(spec.formatted(", size: 3")));
        assertThat(server.tryApply(thing("spec: {owner: {name: me}}")).message())
                .isEmpty();
        assertThat(server.tryApply(thing("spec: {pin: {set: null}}")).message()).isEmpty();
        assertThat(server.tryApply(thing("spec: {pin: 7}")).message()).isEmpty();
        assertThat(server.tryApply(thing("spec: {pin: {set: 7}}")).message()).contains("spec.pin");
        assertThat(server.tryApply(thing("spec: {pin: {id: null}}")).message()).contains("spec.pin");
        assertThat(server.tryApply(thing("spec: {owner: 7}")).message()).contains("spec.owner");
        assertThat(server.tryApply(thing("spec: {parts: [{name: 7}]}")).message())
                .contains("name");
    }

    /** Kubernetes 1.21 refuses most of these, but the servers that such CRDs were written for did not. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: int}                                                                  | type
            {type: [string, integer]}                                                    | type
            {type: string, pattern: "(?!x)"}                                             | pattern
            {type: string, required: true}                                               | required
            {type: string, default: 1}                                                   | default
            {type: integer, minimum: 0, exclusiveMinimum: true, default: 0}              | default
            {type: array, items: {type: string, pattern: ^a}, default: [b]}              | default
            {type: string, enum: [a], default: b}                                        | default
            {type: object, properties: {a: {type: string}}, default: {a: 1}}             | default
            {type: object, required: [a], properties: {a: {type: string}}, default: {}}  | default
            {type: array, items: {type: string}, uniqueItems: true}                      | uniqueItems
            {type: array, items: [{type: string}]}                                       | items
            {$ref: "#/definitions/a", definitions: {a: {type: string}}}                  | $ref
            {type: object, patternProperties: {a: {type: string}}}                       | patternProperties
            {type: object, properties: {a: {type: string}}, additionalProperties: false} | additionalProperties
            {allOf: [{additionalProperties: {type: string}}]}                            | allOf[0].additionalProperties
            {type: array, x-kubernetes-list-type: set, items: {type: object}}            | x-kubernetes-list-type
            {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: object, properties: {a: {type: string}}}} | x-kubernetes-list-type
            """)
    void whatV1RefusesIsLeftOutAndReported(String schema, String keyword) {
        Manifest crd = Fixtures.crd("odd", "validation: {openAPIV3Schema: {properties: {spec: %s}}}".formatted(schema));

        Conversion conversion = Converter.convert(crd, server);

        server.tryApply(conversion.manifest().tree()).accepted();
        assertThat(conversion.findings())
                .noneMatch(Finding::blocks)
                .extracting(Finding::field)
                .containsExactly("spec.validation.openAPIV3Schema.properties.spec." + keyword);
    }

    @Test
    void strayFieldsOfACrdAreLeftOutAndReported() {
        Manifest crd = Fixtures.crd("stray", "{shortNames: [t], subresources: {status: {enabled: true}}}")
                .edit(tree -> tree.put("description", "Things"));

        Conversion conversion = Converter.convert(crd, server);

        server.tryApply(conversion.manifest().tree()).accepted();
        assertThat(conversion.findings())
                .extracting(Finding::field)
                .containsExactlyInAnyOrder("description", "spec.shortNames", "spec.subresources.status.enabled");
    }

    @Test
    void aCrdWithAPlaceholderCaBundleIsEstablished() {
        install(Fixtures.crd("placeholder", """
                conversion:
                  strategy: Webhook
                  webhookClientConfig: {caBundle: Cg==, service: {namespace: default, name: absent}}
                """));
    }

    @Test
    void dropsTheFieldsThatStrictValidationNames() {
        String pod = "spec: {containers: [{name: a, image: a}, {name: b, image: b %1$s}] %1$s}";
        Manifest manifest = Fixtures.manifest("v1", "Pod", pod.formatted(", a.b: 1"));

        var dropped = UnknownFields.drop(
                        manifest, server.tryCreateStrictly(manifest.tree()).message())
                .orElseThrow();

        assertThat(dropped.manifest()).isEqualTo(Fixtures.manifest("v1", "Pod", pod.formatted("")));
        assertThat(dropped.fields()).containsExactlyInAnyOrder("spec.a.b", "spec.containers[1].a.b");
    }

    private void install(Manifest crd) {
        server.awaitEstablished(
                server.apply(Converter.convert(crd, server).manifest().tree()).accepted());
    }

    private static ObjectNode thing(String fields) {
        return Fixtures.manifest("kept.example.com/v1", "Thing", fields).tree();
    }
}
