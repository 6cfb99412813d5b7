package dev.lading.payload.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Fixtures;
import dev.lading.payload.Manifest;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KubectlAgreementTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void readsGeneratedDocumentsAsKubectlDoes(String lineEnd) throws Exception {
        GeneratedYaml generated = new GeneratedYaml(lineEnd.length());
        assertAgreement(Stream.generate(generated::document)
                .limit(1500)
                .collect(Collectors.joining("\n---\n"))
                .replace("\n", lineEnd)
                .getBytes(UTF_8));
    }

    @Test
    void readsOddSyntaxAsKubectlDoes() throws Exception {
        assertAgreement(Stream.of(
                        "a:\t1",
                        "a: 'x'\t",
                        "a: [1,\t2]",
                        "a: x\u0085  y",
                        "a: \"x\ny\"",
                        "a: &x [&x 1, *x]\nb: *x",
                        "a: !!binary aGk=",
                        "a: !!int '1'",
                        "a: !local 1",
                        "a: {'<<': {b: 1}}",
                        "? a\n: b",
                        "a: 1\n...",
                        "a: [b: , c:]",
                        "a: {b:, c, 1:, yes:, <<:, d: , e f:}",
                        "a: {b: c:, d: [e: f:], g: h::}",
                        "a: [&x b:, *x, !!str c:, 'd':, ? e:, ? f, g\n  h:]",
                        "a: ?b\nc: [0, 7, 010, 08, 999999999999999999, 9223372036854775807]",
                        "-0.0: a\n.inf: b\n3.14159265358979: c",
                        "a: " + "😀".repeat(9000),
                        "a: |\n  last line")
                .map(fields -> Fixtures.HEAD + fields)
                .collect(Collectors.joining("\n---# glued comment\n\ufeff"))
                .getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsTheEncodingsThatKubectlReads(String charset) throws Exception {
        assertAgreement(
                ("\ufeff" + Fixtures.HEAD + "a: é😀\n---\n" + Fixtures.HEAD).getBytes(Charset.forName(charset)));
    }

    @Test
    void readsJsonStreamsAsKubectlDoes() throws Exception {
        String object =
                "{\"apiVersion\": \"v1\", \"kind\": \"X\", \"metadata\": {\"name\": \"x\"},\n\t\"a\": [1.0, 1e2, 0.5, 9007199254740993, \"\\/\\ud83d\\ude00\"]}";
        assertAgreement((object + object + "\n" + object).getBytes(UTF_8));
        assertAgreement(
                (object.replace("\\/\\ud83d\\ude00", "") + "\n# comment\n---\n" + Fixtures.HEAD).getBytes(UTF_8));
    }

    @Test
    void bothReadBackWhatTheWriterWrote() throws Exception {
        GeneratedYaml generated = new GeneratedYaml(3);
        List<Manifest> written = Stream.generate(() -> Fixtures.manifest(generated.document())
                        .edit(tree -> {
                            tree.putObject("texts")
                                    .put(generated.awkwardText(), generated.awkwardText())
                                    .put("k".repeat(2000), generated.awkwardText());
                            tree.putArray("lists")
                                    .add(generated.awkwardText())
                                    .addArray()
                                    .add(generated.awkwardText())
                                    .addObject();
                            tree.put("last", generated.awkwardText());
                        }))
                .limit(600)
                .toList();
        byte[] yaml = written.stream()
                .map(YamlWriter::write)
                .collect(Collectors.joining("---\n"))
                .getBytes(UTF_8);
        assertThat(Fixtures.read(yaml).manifests())
                .map(Manifest::tree)
                .containsExactlyElementsOf(written.stream().map(Manifest::tree).toList());
        assertAgreement(yaml);
    }

    private void assertAgreement(byte[] content) throws Exception {
        Path file = Files.write(scratch.resolve("input.yaml"), content);
        Kubectl.assertSame(PayloadReader.read(file, ReadOptions.defaults()).manifests(), Kubectl.read(file, scratch));
    }
}
