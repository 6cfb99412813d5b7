package dev.lading.payload.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Finding;
import dev.lading.payload.Fixtures;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import dev.lading.payload.Payload;
import dev.lading.payload.select.Profile;
import dev.lading.payload.select.Selection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("shared")
class SharedPayloadsTest {
    private static final Path PAYLOADS = Path.of(System.getProperty("lading.root"), "../shared/payloads");

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "openshift-4.21.0,908,15,2",
        "openshift-4.22.0,952,15,2",
        "kube-prometheus-0.17.0,130,0,0",
        "kube-prometheus-0.18.0,131,0,0",
        "olm-0.14.1,18,0,0",
        "olm-0.15.0,18,0,0",
        "olm-0.18.3,20,0,0"
    })
    void selectsWhatItsAuthorsMeantAndFindsNoError(String name, int included, int deletions, int warnings) {
        Payload payload = read(name);
        Selection selection = Selection.of(payload, Profile.defaults());
        assertThat(selection.included()).hasSize(included);
        assertThat(selection.deletions()).hasSize(deletions);
        assertThat(Fixtures.lint(payload)).hasSize(warnings).noneMatch(Finding::blocks);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "openshift-4.21.0/release-manifests",
                "openshift-4.22.0/release-manifests",
                "kube-prometheus-0.17.0",
                "kube-prometheus-0.18.0",
                "olm-0.14.1",
                "olm-0.15.0",
                "olm-0.18.3"
            })
    void readsEveryObjectAsKubectlDoes(String name) throws Exception {
        Kubectl.assertSame(
                read(name).manifests().stream()
                        .sorted(Comparator.comparing(Manifest::id))
                        .toList(),
                Kubectl.read(PAYLOADS.resolve(name), scratch).stream()
                        .sorted(Comparator.comparing(ObjectId::of))
                        .toList());
    }

    @Test
    void kubectlReadsBackARenderedRelease() throws Exception {
        List<Manifest> manifests = read("openshift-4.22.0").manifests();
        Path rendered = Files.writeString(
                scratch.resolve("rendered.yaml"),
                manifests.stream().map(YamlWriter::write).collect(Collectors.joining("---\n")));
        List<JsonNode> readBack = Kubectl.read(rendered, scratch);
        Kubectl.assertSame(manifests, readBack);
        Kubectl.assertSame(PayloadReader.read(rendered, ReadOptions.defaults()).manifests(), readBack);
    }

    private static Payload read(String name) {
        return PayloadReader.read(PAYLOADS.resolve(name), ReadOptions.defaults());
    }
}
