package dev.lading.registry;

import static dev.lading.registry.Fixtures.configMap;
import static dev.lading.registry.Fixtures.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.registry.LocalRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Images that crane made. */
@Tag("tools")
class ForeignImagesTest {
    @AutoClose
    private static final LocalRegistry REGISTRY = LocalRegistry.start();

    private Fixtures fixtures;

    @BeforeEach
    void folder(@TempDir Path folder) {
        fixtures = new Fixtures(folder);
    }

    private static String image(String name, String... layers) {
        var arguments = new ArrayList<>(List.of("append", "-t", REGISTRY.ref(name)));
        List.of(layers).forEach(layer -> arguments.addAll(List.of("-f", layer)));
        return REGISTRY.crane(arguments.toArray(String[]::new));
    }

    private Loaded open(String location) {
        return Sources.open(location, fixtures.options());
    }

    private String saved(String image, String format) {
        String path = fixtures.folder().resolve(format).toString();
        REGISTRY.crane("pull", "--format", format, image, path);
        return path;
    }

    @Test
    void anOpenShiftShapedImageReadsTheSameInEveryForm() throws IOException {
        String image = image(
                "shaped",
                fixtures.tar("usr/lib/package.json", "not a manifest", "release-manifests/old.yaml", configMap("old")),
                fixtures.tar("manifests/a.yaml", configMap("stale"), "manifests/gone.yaml", configMap("gone")),
                fixtures.tar("./manifests/a.yaml", configMap("{{ .ClusterProfile }}"), "manifests/.wh.gone.yaml", ""),
                fixtures.tar("release-manifests/b.yaml", configMap("b"), "release-manifests/.wh..wh..opq", ""));
        String layout = saved(image, "oci");
        String docker = saved(image, "tarball");
        CommandResult.run(List.of("tar", "-czf", layout + ".tgz", "-C", layout, "."), "")
                .orThrow();

        List<String> expected = List.of("self-managed-high-availability", "b");
        for (String location : List.of("oci://" + image, layout, layout + ".tgz", docker, saved(image, "legacy"))) {
            assertThat(names(open(location))).as(location).isEqualTo(expected);
        }
        try (var stdin = Files.newInputStream(Path.of(docker))) {
            assertThat(names(Sources.open("-", fixtures.options(), stdin))).isEqualTo(expected);
        }
    }

    @Test
    void aWhiteoutHidesAFolderBelowItButNotItsOwnLayer() throws IOException {
        String image = image(
                "whiteout",
                fixtures.tar("d/e/a.yaml", configMap("a"), "dd/b.yaml", configMap("b"), "f/c.yaml", configMap("c")),
                fixtures.tar(".wh.d", "", "d/new.yaml", configMap("new"), "f", "now a file"));
        assertThat(names(open("oci://" + image))).containsExactly("new", "b");
    }

    @Test
    void aManifestListGivesItsOwnDigestAndTheAmd64Payload() throws IOException {
        var arguments = new ArrayList<>(List.of("index", "append", "-t", REGISTRY.ref("list:1")));
        for (String architecture : List.of("arm64", "amd64")) {
            String image = image(
                    "list:" + architecture,
                    fixtures.tar(
                            "manifests/a.yaml",
                            configMap(architecture),
                            "release-manifests/b.yaml",
                            "{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}",
                            "manifests/c.yaml",
                            configMap("c").replace("}}", "}, data: {i: '{{.ReleaseImage}}'}}")));
            arguments.addAll(List.of("-m", REGISTRY.crane("mutate", "--set-platform", "linux/" + architecture, image)));
        }
        String list = REGISTRY.crane(arguments.toArray(String[]::new));
        Loaded loaded = open("oci://" + REGISTRY.ref("list:1"));
        assertThat(loaded.image()).isEqualTo(list);
        assertThat(Json.text(loaded.payload().manifests().get(1).tree(), "/data/i"))
                .isEqualTo(list);
        assertThat(names(loaded)).startsWith("amd64").isEqualTo(names(open(saved(list, "oci"))));
    }

    @Test
    void anEntryOutsideTheRootIsRefused() throws IOException {
        String image = image("outside", fixtures.tar("../a.yaml", configMap("a")));
        assertThatThrownBy(() -> open("oci://" + image))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining("outside its root");
    }

    @Test
    void aLayoutOfTwoImagesOrWithADamagedBlobIsRefused() throws IOException {
        String image = image("layout:1", fixtures.tar("a.yaml", configMap("a")));
        String layout = saved(image, "oci");
        String layer = Json.text(Json.MAPPER.readTree(REGISTRY.crane("manifest", image)), "/layers/0/digest");
        Files.write(
                Path.of(layout, "blobs", layer.replace(':', '/')),
                Files.readAllBytes(Path.of(fixtures.tar("b.yaml", configMap("b")))));
        assertThatThrownBy(() -> open(layout))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining("does not match its digest");
        saved(image("layout:2", fixtures.tar("b.yaml", configMap("b"))), "oci");
        assertThatThrownBy(() -> open(layout)).hasMessageContaining("it holds 2 images");
    }
}
