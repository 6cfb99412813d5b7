package dev.lading.registry;

import static dev.lading.registry.Fixtures.configMap;
import static dev.lading.registry.Fixtures.digest;
import static dev.lading.registry.Fixtures.names;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.registry.graph.UpdateGraph;
import dev.lading.sandbox.registry.LocalRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("tools")
class PushAndPullTest {
    @AutoClose
    private static final LocalRegistry REGISTRY = LocalRegistry.start();

    private Fixtures fixtures;

    @BeforeEach
    void folder(@TempDir Path folder) {
        fixtures = new Fixtures(folder);
    }

    private Loaded pull(String image) {
        return Sources.open("oci://" + image, fixtures.options());
    }

    private static String layerOf(String image) {
        return Json.text(Json.MAPPER.readTree(REGISTRY.crane("manifest", image)), "/layers/0/digest");
    }

    @Test
    void onlyNamesAndContentDecideTheDigest() throws IOException {
        String longName = "é/" + "n".repeat(150) + ".yaml";
        Path first = fixtures.directory("a.yaml", configMap("a"), longName, configMap("b"));
        Path second =
                fixtures.directory(longName, configMap("b"), "a.yaml", configMap("a"), ".env", "x", "README", "x");
        Files.setLastModifiedTime(second.resolve("a.yaml"), FileTime.fromMillis(5000));
        Files.setPosixFilePermissions(second.resolve("a.yaml"), PosixFilePermissions.fromString("rwx------"));

        String image =
                Releases.push(first, REGISTRY.ref("same:1"), fixtures.options()).image();
        assertThat(Releases.push(second, REGISTRY.ref("same:2"), fixtures.options())
                        .image())
                .isEqualTo(image);
        assertThat(REGISTRY.crane("digest", REGISTRY.ref("same:1"))).isEqualTo(digest(image));
        assertThat(REGISTRY.crane("validate", "--remote", image)).startsWith("PASS");
        assertThat(pull(image).payload().manifests().getLast().place().file()).isEqualTo(longName);
    }

    @Test
    void aTagIsAskedForOnceAndReportedAsItsDigest() throws IOException {
        String image = fixtures.push(REGISTRY.ref("once:1"), "a");
        Loaded loaded = pull(REGISTRY.ref("once:1"));
        assertThat(loaded.image()).isEqualTo(image);
        assertThat(loaded.verified()).isFalse();
        assertThat(REGISTRY.log()).containsOnlyOnce("\"GET /v2/once/manifests/1 ");
        assertThat(Releases.resolve(REGISTRY.ref("once:1"), fixtures.options())).isEqualTo(image);
    }

    @Test
    void aPayloadThatCannotBeReadIsNotPushed() throws IOException {
        Path broken = fixtures.directory("a.yaml", "kind: [");
        assertThatThrownBy(() -> Releases.push(broken, REGISTRY.ref("broken:1"), fixtures.options()))
                .isInstanceOf(PayloadException.class);
        assertThatThrownBy(() -> pull(REGISTRY.ref("broken:1")))
                .isInstanceOf(RetrievalException.class)
                .hasMessageEndingWith("broken:1: the registry has no such image");
    }

    @Test
    void aTamperedLayerOrManifestIsRefused() throws IOException {
        String image = fixtures.push(REGISTRY.ref("tampered:1"), "honest");
        String other = fixtures.push(REGISTRY.ref("tampered:2"), "forged");
        Path layer = REGISTRY.stored(layerOf(image));
        byte[] bytes = Files.readAllBytes(layer);
        bytes[4]++;
        Files.write(layer, bytes);
        assertThatThrownBy(() -> pull(image))
                .isInstanceOf(RetrievalException.class)
                .hasMessageContaining("does not match its digest");
        Files.write(layer, new byte[100_000]);
        assertThatThrownBy(() -> pull(image)).hasMessageContaining("longer than its manifest says");
        Files.write(REGISTRY.stored(digest(image)), Files.readAllBytes(REGISTRY.stored(digest(other))));
        assertThatThrownBy(() -> pull(image)).hasMessageContaining("does not match its digest");
    }

    @Test
    void aCachedDigestNeedsNoRegistryAndADamagedCacheIsRefetched() throws IOException {
        String image;
        try (var brief = LocalRegistry.start()) {
            image = "oci://" + fixtures.push(brief.ref("cached:1"), "a");
            Sources.open(image, fixtures.caching());
            try (var blobs = Files.list(fixtures.folder().resolve("cache/blobs"))) {
                for (Path blob : blobs.toList()) {
                    assertThat(Files.getPosixFilePermissions(blob))
                            .isEqualTo(PosixFilePermissions.fromString("rw-------"));
                    Files.writeString(blob, "damaged");
                }
            }
            assertThat(names(Sources.open(image, fixtures.caching()))).containsExactly("a");
        }
        assertThat(names(Sources.open(image, fixtures.caching()))).containsExactly("a");
    }

    @Test
    void aLayerWithASecretIsNotCached() throws IOException {
        Path payload = fixtures.directory("s.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: s}}");
        String image = Releases.push(payload, REGISTRY.ref("secret:1"), fixtures.options())
                .image();
        Sources.open("oci://" + image, fixtures.caching());
        assertThat(fixtures.folder().resolve("cache/blobs").toFile().list())
                .containsExactly(digest(image).substring(7));
    }

    @Test
    void aPrivateRegistryNeedsItsAuthorityAndALogin() throws IOException {
        try (var secured = LocalRegistry.startSecured()) {
            Path payload = fixtures.directory("a.yaml", configMap("a"));
            SourceOptions trusting = fixtures.options().withRegistryCa(secured.authority());
            SourceOptions loggedIn = trusting.withRegistryConfig(secured.dockerConfig());
            String image = "oci://"
                    + Releases.push(payload, secured.ref("private:1"), loggedIn).image();

            assertThat(names(Sources.open(image, loggedIn))).containsExactly("a");
            assertThatThrownBy(() -> Sources.open(image, fixtures.options()))
                    .hasMessageEndingWith("not signed by a trusted authority");
            assertThatThrownBy(() -> Sources.open(image, trusting))
                    .hasMessageContainingAll("HTTP 401", "no login for it in");
            fixtures.folder().resolve(".docker").toFile().mkdir();
            Files.copy(secured.dockerConfig(), fixtures.folder().resolve(".docker/config.json"));
            assertThat(names(Sources.open(image, trusting))).containsExactly("a");
        }
    }

    @Test
    void theGraphNamesPushedReleasesByDigest() throws IOException {
        String old = push("{\"version\": \"1.0.0\"}");
        String next = push("{\"version\": \"1.1.0\", \"previous\": [\"1.0.0\"]}");
        String json = Releases.graph(List.of(next, old, old), fixtures.options());
        assertThat(UpdateGraph.parse(json.getBytes(UTF_8), "any").available("1.0.0"))
                .singleElement()
                .satisfies(release -> assertThat(release.image()).isEqualTo(next));
        String bare = fixtures.push(REGISTRY.ref("graph:bare"), "a");
        assertThatThrownBy(() -> Releases.graph(List.of(bare), fixtures.options()))
                .hasMessageContaining("has no release-metadata");
    }

    private String push(String metadata) throws IOException {
        Path payload = fixtures.directory("a.yaml", configMap("a"), "release-metadata", metadata);
        return Releases.push(payload, REGISTRY.ref("graph:moving"), fixtures.options())
                .image();
    }

    @Test
    @Tag("shared")
    void anOpenShiftReleaseComesBackWhole() {
        Path release = Path.of(System.getProperty("lading.root"), "../shared/payloads/openshift-4.21.0");
        Loaded pushed = Releases.push(release, REGISTRY.ref("openshift:4.21.0"), fixtures.options());
        assertThat(names(pull(pushed.image())))
                .hasSizeGreaterThan(900)
                .isEqualTo(names(Sources.open(release.toString(), fixtures.options())));
    }
}
