package dev.lading.payload;

import static dev.lading.payload.Fixtures.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class FieldPathTest {
    private static final String TREE = "{c: [{name: a, image: one, port: 80}, {name: b, image: two}], m: {x.io/y: z}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.c[name=b].image   | two
            t.c[name="b"].image | two
            t.c[port=80].name   | a
            t.c[0].image        | one
            t.c[*].image        | one two
            .t.m["x.io/y"]      | z
            t.c[2].image        | ''
            t.m[*].name         | ''
            """)
    void findsValues(String path, String expected) {
        assertThat(FieldPath.parse(path).find(fields("t: " + TREE)).stream()
                        .map(JsonNode::asString)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a..b", "a.", "a[", "a[-1]", "a[0]b", "a b", "{.a}"})
    void refusesWhatIsNotAPath(String text) {
        assertThatThrownBy(() -> FieldPath.parse(text)).hasMessageContaining("is not a field path");
    }

    @Test
    void removesFieldsAndItems() {
        ObjectNode tree = fields("t: " + TREE);
        FieldPath.parse("t.c[*].image").remove(tree);
        FieldPath.parse("t.c[name=a]").remove(tree);
        assertThat(tree).isEqualTo(fields("t: {c: [{name: b}], m: {x.io/y: z}}"));
    }

    @Test
    void copiesIntoItemsOfTheSameNameWhateverTheirOrder() {
        ObjectNode to = fields("t: {c: [{name: b, image: new}, {name: c, image: new}]}");
        FieldPath.parse("t.c[*].image").copy(fields("t: " + TREE), to);
        assertThat(to).isEqualTo(fields("t: {c: [{name: b, image: two}, {name: c, image: new}]}"));
    }

    @Test
    void copyMakesParentsOnlyForAValueThatExists() {
        ObjectNode to = Json.object();
        FieldPath.parse("t.m.absent").copy(fields("t: " + TREE), to);
        assertThat(to).isEmpty();
        FieldPath.parse("t.c[name=b]").copy(fields("t: " + TREE), to);
        assertThat(to).isEqualTo(fields("t: {c: [{name: b, image: two}]}"));
    }
}
