package dev.lading.payload.read;

import static dev.lading.payload.Fixtures.HEAD;
import static dev.lading.payload.Fixtures.configMap;
import static dev.lading.payload.Fixtures.files;
import static dev.lading.payload.Fixtures.names;
import static dev.lading.payload.Fixtures.read;
import static dev.lading.payload.Fixtures.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.Layout;
import dev.lading.payload.Manifest;
import dev.lading.payload.Payload;
import dev.lading.payload.Place;
import dev.lading.payload.ReleaseMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadReaderTest {
    @TempDir
    Path folder;

    @Test
    void readsManifestsInBytewiseOrderAndIgnoresOtherFiles() throws IOException {
        write("b.yml", configMap("third"));
        write("a/z.yaml", configMap("second"));
        write("Z.YAML", configMap("first"));
        write("README.md", "# Not: [yaml");
        write(".github/ci.yaml", "on: push");
        write("._b.yml", "\0");
        assertThat(names(readFolder().manifests())).containsExactly("first", "second", "third");
        assertThat(PayloadFiles.list(folder)).containsExactly("Z.YAML", "a/z.yaml", "b.yml");
    }

    @Test
    void readsAMountedConfigMapOnce() throws IOException {
        write("..2027_01_01/a.yaml", configMap("a"));
        Files.createSymbolicLink(folder.resolve("..data"), Path.of("..2027_01_01"));
        Files.createSymbolicLink(folder.resolve("a.yaml"), Path.of("..data/a.yaml"));
        assertThat(readFolder().manifests()).map(Manifest::place).containsExactly(new Place("a.yaml", 1));
    }

    @Test
    void refusesBrokenLinksAndLoops() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("a.yaml"), Path.of("gone"));
        assertThatThrownBy(this::readFolder).hasMessage("a.yaml: is a link to nothing");
        Files.delete(link);
        Files.createSymbolicLink(folder.resolve("again"), Path.of("."));
        assertThatThrownBy(this::readFolder).hasMessageContaining("leads back");
    }

    @Test
    void refusesAnEmptyOrAbsentPayload() {
        assertThatThrownBy(this::readFolder).hasMessageContaining("holds no manifests");
        assertThatThrownBy(() -> read("---\n# nothing\n---\n")).hasMessageContaining("holds no manifests");
        assertThatThrownBy(() -> PayloadReader.read(folder.resolve("absent"), ReadOptions.defaults()))
                .hasMessageEndingWith("no such file or directory");
    }

    @Test
    void opensListsAndKnowsEachObjectsLine() {
        Payload payload = read("""
                %YAML 1.1
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleList
                items:
                - metadata: {name: a}
                - metadata: {name: b}
                ---
                ---
                # A custom resource, not a list.
                {apiVersion: example.com/v1, kind: AllowList, metadata: {name: c}, items: [x]}
                ---
                {"apiVersion": "v1", "kind": "List", "items": [
                  {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "d"}}]}
                """);
        assertThat(payload.manifests())
                .map(Manifest::toString)
                .containsExactly(
                        "Role a (<stdin>:6)",
                        "Role b (<stdin>:7)",
                        "AllowList c (<stdin>:11)",
                        "Secret d (<stdin>:14)");
    }

    @Test
    void reportsEveryErrorWithItsFileAndLine() {
        assertThat(refusal(() -> files(
                        "a.yaml", HEAD + "a: [1\n---\n" + HEAD + "b: 'open\nc: 1\n",
                        "b.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: 2027}\n---\n- 1\n",
                        "c.json", "{\"apiVersion\": \"v1\",\n \"kind\" \"Pod\"}",
                        "d.yaml", "apiVersion: v1\nkind: Pod\nmetadata: {name: ../x}\n")))
                .map(finding -> finding.place() + " " + finding.rule())
                .containsExactly(
                        "a.yaml:5 syntax",
                        "a.yaml:9 syntax",
                        "b.yaml:3 identity",
                        "b.yaml:5 not-a-manifest",
                        "c.json:2 syntax",
                        "d.yaml:3 identity");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*hunter2",
                "!hunter2!x y",
                "\"hunter2\\q\"",
                "@hunter2",
                "|hunter2",
                "hunter2: x: y",
                "!!int hunter2",
                "[hunter2",
                "\"\\UFFFFFFFF hunter2\"",
                "hunter2\1"
            })
    void neverQuotesAValueInAnError(String value) {
        assertThat(refusal(() -> read(HEAD + "password: " + value)))
                .singleElement()
                .asString()
                .startsWith("<stdin>:")
                .doesNotContain("hunter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [?hunter2] | a leading ?
            {b: 1, ?hunter2: 1} | a leading ?
            [hunter2 :, b] | a colon right before a comma
            &x:hunter2 | an anchor's name
            &x?hunter2 b | an anchor's name
            """)
    void refusesWhatKubectlReadsOtherwiseThanItLooks(String value, String cause) {
        assertThat(refusal(() -> read(HEAD + "a: " + value)))
                .singleElement()
                .asString()
                .startsWith("<stdin>:4: ")
                .contains(cause)
                .doesNotContain("hunter");
    }

    @Test
    void namesWhatWasPastedAlongWithAManifest() {
        assertThat(refusal(() -> read("```yaml\n" + HEAD + "```\n")))
                .map(Finding::fix)
                .containsExactly("Remove the Markdown fence");
        assertThat(refusal(() -> read("// the sample\n" + HEAD)))
                .map(Finding::fix)
                .containsExactly("Remove the // comment; YAML's start with #");
    }

    @Test
    void warnsOfRepeatedKeysButNotOfOverriddenMerges() {
        Payload payload = read(HEAD + "a: &a {k: 1}\nb: {<<: *a, k: 2}\nc: 1\nc: 2\n");
        assertThat(payload.warnings()).map(Finding::place).containsExactly(new Place("<stdin>", 7));
        assertThat(payload.manifests().getFirst().tree().path("c").intValue()).isEqualTo(2);
    }

    @Test
    void warnsOfBytesThatAreNotUtf8() {
        assertThat(read((HEAD + "a: café\n").getBytes(ISO_8859_1)).warnings())
                .singleElement()
                .asString()
                .startsWith("<stdin>:4: bytes that are not UTF-8");
    }

    @Test
    void pointsOutNoBreakSpaces() {
        assertThatThrownBy(() -> read("kind:\u00a0Pod\napiVersion: v1")).hasMessageContaining("U+00A0");
        assertThat(read(HEAD + "data:\n\u00a0\u00a0a: b").warnings())
                .singleElement()
                .asString()
                .contains("<stdin>:5", "U+00A0");
    }

    @Test
    void aFindingCannotSteerATerminal() {
        assertThat(read(HEAD + "\"\\e[2J\": 1\n\"\\e[2J\": 2")
                        .warnings()
                        .getFirst()
                        .toString())
                .contains("\\u001b[2J");
    }

    @Test
    void readsTheFilesThatAPlainKustomizationListsAndNoOthers() {
        Payload payload = files(
                "kustomization.yaml", "resources: [./a.yaml, sub/b.yaml]",
                "a.yaml", HEAD,
                "sub/b.yaml", HEAD,
                "extra/kustomization.yaml", "namePrefix: x-",
                "extra/dashboard.json", "{}",
                "release-metadata", "{\"version\": \"1.0.0\"}");

        assertThat(payload.manifests())
                .extracting(manifest -> manifest.place().file())
                .containsExactly("a.yaml", "sub/b.yaml");
        assertThat(payload.metadata().version()).isEqualTo("1.0.0");
    }

    @Test
    void listsNoFileThatAPlainKustomizationLeavesOut(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("kustomization.yaml"), "resources: [a.yaml]");
        Files.writeString(folder.resolve("a.yaml"), HEAD);
        Files.writeString(folder.resolve("local-secret.yaml"), HEAD);

        assertThat(PayloadFiles.list(folder)).containsExactly("a.yaml");
    }

    @Test
    void refusesAnEmptyReleaseManifestsFolder(@TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("release-manifests"));
        Files.writeString(Files.createDirectory(folder.resolve("manifests")).resolve("a.yaml"), HEAD);
        Files.writeString(folder.resolve("b.yaml"), HEAD);

        assertThatThrownBy(() -> PayloadReader.read(folder, ReadOptions.defaults()))
                .hasMessageContaining("release-manifests: marks the OpenShift layout, but holds no manifest");
    }

    @Test
    void keepsTheVersionOfAReleaseThatLiesAloneInASubFolder() {
        String metadata = "{\"version\": \"1.0.0\"}";
        Payload plain = files("v1/a.yaml", HEAD, "v1/release-metadata", metadata);
        Payload openShift =
                files("v1/release-manifests/a.yaml", HEAD, "v1/release-manifests/release-metadata", metadata);

        assertThat(plain.metadata().version()).isEqualTo("1.0.0");
        assertThat(openShift.metadata().version()).isEqualTo("1.0.0");
        assertThat(openShift.layout()).isEqualTo(Layout.OPENSHIFT);
        assertThat(files("v1/a.yaml", HEAD).manifests().getFirst().place().file())
                .isEqualTo("v1/a.yaml");
    }

    @Test
    void refusesAKustomizationThatDoesMoreThanListItsFiles() {
        for (String text : new String[] {
            "{resources: [a.yaml], namespace: other}",
            "resources: [a.yaml, ../base]",
            "resources: [a.yaml, missing.yaml]",
            "resources: [a.yaml, {}]",
            "resources: [kustomization.yaml]",
            "resources: []"
        }) {
            assertThatThrownBy(() -> files("kustomization.yaml", text, "a.yaml", HEAD), text)
                    .hasMessageEndingWith("kubectl kustomize release | lading apply -");
        }
    }

    @Test
    void tellsHowToRenderKustomizationsAndCharts() {
        assertThatThrownBy(() -> files("my base/kustomization.yaml", "resources: [a.yaml]", "patch.yaml", "- op: add"))
                .hasMessageEndingWith("kubectl kustomize 'release/my base' | lading apply -")
                .hasMessageNotContaining("patch.yaml");
        assertThatThrownBy(() -> files("Chart.yaml", "name: x", "templates/a.yaml", "{{ if }}"))
                .hasMessageEndingWith("helm template --include-crds --no-hooks NAME release | lading apply -");
        assertThat(files(
                                "kustomization.yaml",
                                "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}}")
                        .manifests())
                .hasSize(1);
    }

    @Test
    void readsTheOpenShiftLayoutAndRendersOnlyItsOwnManifests() {
        Payload payload = files(
                "release-manifests/0000_00_a_x.yaml", HEAD + "a: '{{ .ReleaseImage }}'",
                "release-manifests/deeper/b.yaml", "ignored",
                "release-manifests/release-metadata",
                        "{\"kind\": \"cincinnati-metadata-v0\", \"version\": \"1.1.0\", \"previous\": [\"1.0.0\"], \"metadata\": {\"url\": \"u\"}}",
                "release-manifests/image-references",
                        "{kind: ImageStream, metadata: {name: 1.1.0}, spec: {tags: [{name: cli, from: {name: cli-image}}]}}",
                "manifests/0000_90_z_x.yaml", HEAD + """
                        a: '{{.ReleaseImage}} {{ .ClusterProfile }} {{index .Images "cli"}} {{ "{{ \\"$x\\" }}" }} {{- /* c */ -}} {{ `\\n` }}'
                        """);
        assertThat(payload.layout()).isEqualTo(Layout.OPENSHIFT);
        assertThat(payload.metadata())
                .isEqualTo(new ReleaseMetadata("1.1.0", List.of("1.0.0"), List.of(), Map.of("url", "u")));
        assertThat(payload.manifests())
                .map(manifest -> Json.text(manifest.tree(), "/a"))
                .containsExactly(
                        "registry.example/release:1 self-managed-high-availability cli-image {{ \"$x\" }}\\n",
                        "{{ .ReleaseImage }}");
    }

    @Test
    void refusesBadReleaseFilesAndUnknownTemplateActions() {
        assertThat(refusal(() -> files(
                        "release-manifests/release-metadata", "{\"version\": \"v1\"}",
                        "manifests/a.yaml", HEAD + "a: {{ if .X }}",
                        "manifests/b.yaml", HEAD + "\nb: {{ index .Images \"absent\" }}")))
                .map(finding -> finding.place() + " " + finding.rule())
                .containsExactly(
                        "release-manifests/release-metadata:1 release-metadata",
                        "manifests/a.yaml:4 template",
                        "manifests/b.yaml:5 template");
    }

    private Payload readFolder() {
        return PayloadReader.read(folder, ReadOptions.defaults());
    }

    private void write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), content);
    }
}
