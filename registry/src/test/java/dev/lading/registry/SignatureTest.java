package dev.lading.registry;

import static dev.lading.registry.Fixtures.digest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.sandbox.registry.LocalRegistry;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("tools")
class SignatureTest {
    @AutoClose
    private static final LocalRegistry REGISTRY = LocalRegistry.start();

    private static final Path TRUSTED = REGISTRY.newKey("trusted");
    private static final Path STRANGER = REGISTRY.newKey("stranger");

    private Fixtures fixtures;

    @BeforeEach
    void folder(@TempDir Path folder) {
        fixtures = new Fixtures(folder);
    }

    private Loaded open(String image, Path... keys) {
        return Sources.open("oci://" + image, fixtures.caching().withKeys(List.of(keys)));
    }

    private void assertRefused(String image, String reason) {
        assertThatThrownBy(() -> open(image, TRUSTED))
                .isInstanceOfSatisfying(
                        VerificationException.class, e -> assertThat(e.image()).contains("@sha256:"))
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyATrustedKeysSignatureOfThatDigestVerifies(boolean bundle) throws IOException {
        String format = "--new-bundle-format=" + bundle;
        String tag = REGISTRY.ref("signed-" + bundle + ":1");
        String image = fixtures.push(tag, "honest");
        assertRefused(tag, "it has no cosign signature");
        REGISTRY.sign(image, STRANGER, format);
        assertRefused(tag, "none of its signatures was made with a trusted key");
        assertThat(open(tag, TRUSTED, STRANGER).verified()).isTrue();
        REGISTRY.sign(image, TRUSTED, format);
        assertThat(open(tag, TRUSTED).image()).isEqualTo(image);

        String forged = fixtures.push(tag, "forged");
        assertRefused(tag, "it has no cosign signature");
        String suffix = bundle ? "" : ".sig";
        REGISTRY.crane(
                "tag",
                image.replace("@sha256:", ":sha256-") + suffix,
                digest(forged).replace(':', '-') + suffix);
        assertRefused(tag, "its signature was made for another digest");
    }

    @ParameterizedTest
    @CsvSource({"RSA, 2048", "EC, 384", "EC, 521", "Ed25519, 255"})
    void everyImportedKeyTypeVerifiesInBothFormats(String type, int bits) throws Exception {
        var generator = KeyPairGenerator.getInstance(type);
        generator.initialize(bits);
        Path pem = Files.writeString(
                fixtures.folder().resolve("key.pem"),
                Pem.of(generator.generateKeyPair().getPrivate()));
        Path key = fixtures.folder().resolve("imported.pub");
        REGISTRY.cosign(
                "import-key-pair", "--key", pem.toString(), "--output-key-prefix", fixtures.folder() + "/imported");
        for (boolean bundle : List.of(true, false)) {
            String image = fixtures.push(REGISTRY.ref(type.toLowerCase(Locale.ROOT) + bits + bundle), "a");
            REGISTRY.sign(image, key, "--new-bundle-format=" + bundle);
            assertThat(open(image, key).verified()).isTrue();
        }
    }

    @Test
    void anAttestationIsNotAnApproval() throws IOException {
        String image = fixtures.push(REGISTRY.ref("attested:1"), "a");
        Path report = Files.writeString(fixtures.folder().resolve("report.json"), "{}");
        REGISTRY.cosign(
                "attest",
                "--yes",
                "--use-signing-config=false",
                "--tlog-upload=false",
                "--predicate",
                report.toString(),
                "--key",
                TRUSTED.resolveSibling("trusted.key").toString(),
                image);
        assertRefused(image, "it has no cosign signature");
    }

    @Test
    void aPrivateKeyIsNotTakenForAPublicOne() throws IOException {
        String image = fixtures.push(REGISTRY.ref("wrong-half:1"), "a");
        assertThatThrownBy(() -> open(image, TRUSTED.resolveSibling("trusted.key")))
                .isInstanceOf(VerificationException.class)
                .hasMessageContaining("holds no PEM public key");
    }
}
