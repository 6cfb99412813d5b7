package dev.lading.payload.read;

import static dev.lading.payload.Fixtures.HEAD;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Finding;
import dev.lading.payload.Fixtures;
import dev.lading.payload.Payload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldLinesTest {
    private static final String SECOND_OF_TWO = HEAD + "spec: 1\n---\n" + HEAD + "# comment\nspec: 1\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec | 6
            spec.first | 7
            spec.second | 8
            spec.list[1] | 11
            spec.list[1].b | 12
            spec["a.b/c"] | 13
            spec.twice | 16
            spec.alias | 17
            spec.alias.shared | 4
            spec.merged.shared | 4
            spec.merged.own | 20
            spec.absent | 1
            spec.list[2] | 1
            spec["a"b"] | 1
            """)
    void findsTheLineWhereAFieldIsWritten(String field, int line) {
        assertThat(lines(Fixtures.read(HEAD + """
                        base: &base {shared: 1,
                          own: 1}
                        spec:
                          first: true
                          second: true
                          list:
                          - a: 1
                          - a: 1
                            b: ~
                          a.b/c:
                            on the next line
                          twice: 1
                          twice: 1
                          alias: *base
                          merged:
                            <<: *base
                            own: 1
                        """), field)).containsExactly(line);
    }

    @Test
    void findsFieldsInJsonAndInTheItemsOfLists() {
        assertThat(lines(Fixtures.read("""
                        {"apiVersion": "v1", "kind": "SampleList", "items": [
                          {"metadata": {"name": "a"}, "spec": [1,
                            1]},
                          {"metadata": {"name": "b"},
                           "spec": [
                            1,
                            1]}]}
                        """), "spec[1]")).containsExactly(3, 7);
    }

    @Test
    void findsFieldsAtBothEndsOfALargeDocument() {
        String filler = "list:\n" + "- item\n".repeat(3000);
        Payload payload = Fixtures.read(HEAD + "early: 1\n" + filler + "late: 1\n");
        assertThat(lines(payload, "early")).containsExactly(4);
        assertThat(lines(payload, "late")).containsExactly(3006);
        assertThat(lines(Fixtures.read(HEAD + "early: 1\nquoted: '" + "text\n  ".repeat(3000) + "'\n"), "early"))
                .containsExactly(4);

        Payload repeated = Fixtures.read(HEAD + "early: 1\n" + filler + "early: 2\n");
        Finding finding = Finding.error("rule", repeated.manifests().getFirst().place(), "early", "is wrong", "");
        assertThat(repeated.fields().locate(List.of(finding, repeated.warnings().getFirst())))
                .map(found -> found.place().line())
                .containsExactly(3006, 3006);
    }

    @Test
    void doesNotGuessBetweenObjectsThatStartOnOneLine() {
        String object = "{\"apiVersion\": \"v1\", \"kind\": \"X\", \"metadata\": {\"name\": \"x\"},%s\"spec\": 1}";
        assertThat(lines(Fixtures.read(object.formatted("") + object.formatted("\n")), "spec"))
                .containsExactly(1, 1);
    }

    @Test
    void findsTheSameLinesInEveryKindOfSource() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), SECOND_OF_TWO);
        assertThat(List.of(
                        PayloadReader.read(folder, ReadOptions.defaults()),
                        PayloadReader.read(file, ReadOptions.defaults()),
                        Fixtures.read(SECOND_OF_TWO.replace("\n", "\r\n").getBytes(UTF_16)),
                        Fixtures.read(tar("release/a.yaml", SECOND_OF_TWO)),
                        Fixtures.files("a.yaml", SECOND_OF_TWO),
                        Fixtures.files(
                                "manifests/a.yaml",
                                SECOND_OF_TWO.replace("1\n", "1{{/* a template */}}\n"),
                                "release-manifests/release-metadata",
                                "{\"version\": \"1.0.0\"}")))
                .allSatisfy(payload -> assertThat(lines(payload, "spec")).containsExactly(4, 10));
    }

    @Test
    void keepsOnlyTheSmallerDocumentsOfAStreamButReadsADirectoryAgain() throws IOException {
        String text = HEAD + "spec: " + "x".repeat(KeptSections.MAX_BYTES - 200) + "\n---\n" + SECOND_OF_TWO;
        Files.writeString(folder.resolve("a.yaml"), text);

        assertThat(lines(Fixtures.read(text), "spec")).containsExactly(1, 9, 15);
        assertThat(lines(PayloadReader.read(folder, ReadOptions.defaults()), "spec"))
                .containsExactly(4, 9, 15);
    }

    @Test
    void staysAtTheObjectWhenItsFileIsBrokenOrGone() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), SECOND_OF_TWO);
        Payload payload = PayloadReader.read(folder, ReadOptions.defaults());

        Files.writeString(file, "[");
        assertThat(lines(payload, "spec")).containsExactly(1, 6);
        Files.delete(file);
        assertThat(lines(payload, "spec")).containsExactly(1, 6);
    }

    @Test
    void readErrorsAreAtTheirFieldsToo() {
        assertThat(Fixtures.refusal(() -> Fixtures.files(
                        "a.yaml", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: 7\n",
                        "release-metadata", "{\n\"version\": \"one\"}")))
                .map(finding -> finding.place() + " " + finding.objectLine())
                .containsExactly("release-metadata:2 1", "a.yaml:4 1");
    }

    /** Where a finding about this field of each object ends up. */
    private static List<Integer> lines(Payload payload, String field) {
        List<Finding> findings = payload.manifests().stream()
                .map(manifest -> Finding.error("rule", manifest.place(), field, "is wrong", ""))
                .toList();
        return payload.fields().locate(findings).stream()
                .map(finding -> finding.place().line())
                .toList();
    }

    private static byte[] tar(String name, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes)) {
            TarArchiveEntry entry = new TarArchiveEntry(name);
            entry.setSize(text.length());
            tar.putArchiveEntry(entry);
            tar.write(text.getBytes(UTF_8));
            tar.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }
}
