package dev.lading.applier.fields;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

class FieldDiffTest {
    private static List<String> diff(String before, String after) {
        return FieldDiff.between(json(before), json(after)).stream()
                .map(change -> change.path() + ": " + change.before() + " > " + change.after())
                .toList();
    }

    @Test
    void statusAndServerMetadataAreNoChange() {
        assertThat(
                        diff(
                                "{metadata: {resourceVersion: '1', generation: 1}, status: {a: 1}, spec: {n: 1, status: 'a'}}",
                                "{metadata: {resourceVersion: '2', managedFields: [{}]}, spec: {n: 1.0, status: 'b', dir: {}}}"))
                .containsExactly("spec.dir: null > {}", "spec.status: \"a\" > \"b\"");
    }

    @Test
    void listItemsAreMatchedByNameAndReorderingShows() {
        assertThat(diff(
                        "{c: [{name: 'a', v: 1}, {name: 'b'}]}",
                        "{c: [{name: 'new'}, {name: 'b'}, {name: 'a', v: 2}]}"))
                .containsExactly(
                        "c[name=a].v: 1 > 2",
                        "c[name=new]: null > {\"name\":\"new\"}",
                        "c[*].name: [\"a\",\"b\"] > [\"b\",\"a\"]");
    }

    @Test
    void anInsertedArgumentIsOneChange() {
        assertThat(diff("{args: ['a', 'c', 'd']}", "{args: ['a', 'b', 'c', 'd']}"))
                .containsExactly("args[1]: null > \"b\"");
    }

    @Test
    void longValuesAreClippedAroundTheDifference() {
        String pad = "x".repeat(5000);
        FieldChange change = FieldDiff.between(
                        json("{v: '%s'}", pad + "OLD" + pad), json("{v: '%s'}", pad + "NEW" + pad))
                .getFirst();
        assertThat(change.before())
                .contains("OLD")
                .startsWith("…")
                .endsWith("…")
                .hasSizeLessThan(200);
        assertThat(change.after()).contains("NEW");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind: 'Secret',", ""})
    void aSecretShowsWhichKeysChangedAndNoValue(String kind) {
        assertThat(
                        diff(
                                "{" + kind + "data: {same: 'M', 'tls.key': 'M1', gone: {M: 'M'}}, stringData: ['M']}",
                                "{" + kind
                                        + "data: {same: 'M', 'tls.key': 'M2'}, metadata: {annotations: {'kubectl.kubernetes.io/last-applied-configuration': 'M'}}}"))
                .containsExactly(
                        "data.gone: *** (before) > null",
                        "data[\"tls.key\"]: *** (before) > *** (after)",
                        "metadata.annotations[\"kubectl.kubernetes.io/last-applied-configuration\"]: null > *** (after)",
                        "stringData: *** (before) > null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {a: {b: 1}}                   | {a: {b: 1.0, c: 2}, d: 3} | true
            {a: [{b: 1}]}                 | {a: [{b: 1, c: 2}]}       | true
            {a: '', b: [], c: {}, d: null} | {}                       | true
            {a: 0}                        | {}                        | false
            {a: false}                    | {}                        | false
            {a: '1'}                      | {a: 1}                    | false
            {a: [1]}                      | {a: [1, 2]}               | false
            {a: [1, 2]}                   | {a: [2, 1]}               | false
            {a: ''}                       | {a: 'x'}                  | false
            {a: null}                     | {a: 'x'}                  | false
            {a: {}}                       | {a: 'x'}                  | false
            {a: 9007199254740993}         | {a: 9007199254740992}     | false
            """)
    void aSubsetHoldsOnlyWhenSure(String desired, String live, boolean holds) {
        assertThat(Subset.holds(json(desired), json(live))).isEqualTo(holds);
    }

    @Test
    void aSchemaHeldAsReadyMadeJsonIsLookedInto() {
        JsonNode manifest = Json.object().putRawValue("schema", new RawValue("{\"type\":\"object\"}"));
        assertThat(Subset.holds(manifest, json("{schema: {type: 'object'}}"))).isTrue();
        assertThat(FieldDiff.between(json("{schema: {type: 'string'}}"), manifest))
                .extracting(FieldChange::path)
                .containsExactly("schema.type");
    }
}
