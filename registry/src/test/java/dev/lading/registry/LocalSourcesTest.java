package dev.lading.registry;

import static dev.lading.registry.Fixtures.configMap;
import static dev.lading.registry.Fixtures.names;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.PayloadException;
import dev.lading.registry.image.ImageRef;
import dev.lading.sandbox.CommandResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalSourcesTest {
    private Fixtures fixtures;

    static final class OpenOne {
        public static void main(String[] arguments) {
            Sources.open(arguments[0], SourceOptions.defaults());
        }
    }

    @BeforeEach
    void folder(@TempDir Path folder) {
        fixtures = new Fixtures(folder);
    }

    @Test
    void aFileNamedLikeDockersDoesNotMakeATarAnImage() throws IOException {
        String manifest = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"a\"}}";
        Path directory = fixtures.directory("manifest.json", manifest);
        String tar = fixtures.tar("manifest.json", manifest);
        for (String location : List.of(directory.toString(), directory + "/manifest.json", tar)) {
            assertThat(names(Sources.open(location, fixtures.options()))).containsExactly("a");
        }
        for (byte[] piped : List.of(manifest.getBytes(UTF_8), Files.readAllBytes(Path.of(tar)))) {
            assertThat(names(Sources.open("-", fixtures.options(), new ByteArrayInputStream(piped))))
                    .containsExactly("a");
        }
    }

    @Test
    void aKeyIsNeverIgnored() throws IOException {
        String directory = fixtures.directory("a.yaml", configMap("a")).toString();
        assertThatThrownBy(() -> Sources.open(directory, fixtures.options().withKeys(List.of(Path.of("cosign.pub")))))
                .isInstanceOf(VerificationException.class);
    }

    @Test
    void aLayoutCannotNameAFileOutsideItself() throws IOException {
        Path layout = fixtures.directory(
                "oci-layout", "{}", "index.json", "{\"manifests\": [{\"digest\": \"sha256:../../../x\"}]}");
        assertThatThrownBy(() -> Sources.open(layout.toString(), fixtures.options()))
                .isInstanceOf(PayloadException.class)
                .hasMessageContaining("other than a sha256 digest");
    }

    @Test
    void aDirectoryLoadsNoRegistryOrNetworkClass() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String loaded = CommandResult.run(
                        List.of(
                                java,
                                "-Xlog:class+load",
                                "-cp",
                                System.getProperty("java.class.path"),
                                OpenOne.class.getName(),
                                fixtures.directory("a.yaml", configMap("a")).toString()),
                        "")
                .orThrow();
        assertThat(loaded.lines()
                        .filter(line -> line.matches(".*] (com.google|java.net.http|dev.lading.registry.remote).*")))
                .isEmpty();
        assertThat(loaded).contains("PayloadReader");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app:1",
                "team/app:1",
                "r.test/App",
                "r.test/a@sha256:12",
                "u:p@r.test/a",
                "r.test/../a",
                "r.test/a?b"
            })
    void aReferenceNeedsAHostAndAPlainName(String reference) {
        assertThat(ImageRef.parse(reference)).isEmpty();
    }

    @Test
    void aDigestWinsOverATag() {
        String digest = "@sha256:" + "a".repeat(64);
        assertThat(ImageRef.parse("oci://registry:5000/a/b:1" + digest).orElseThrow())
                .hasToString("registry:5000/a/b" + digest);
        assertThat(ImageRef.parse("localhost/a").orElseThrow()).hasToString("localhost/a:latest");
    }
}
