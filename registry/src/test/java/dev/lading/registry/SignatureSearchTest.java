package dev.lading.registry;

import static dev.lading.registry.TokenRegistry.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.payload.Json;
import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Pem;
import java.nio.file.Files;
import java.security.KeyPair;
import java.security.Signature;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Where a signature is found. SignatureTest has the real cosign show what one looks like. */
class SignatureSearchTest extends TokenRegistryTest {
    private String tag;
    private ObjectNode signature;

    @BeforeEach
    void sign() throws Exception {
        String digest = push();
        tag = digest.replace(':', '-');
        KeyPair keys = Authority.newKeyPair();
        options = options.withKeys(List.of(Files.writeString(folder.resolve("key.pub"), Pem.of(keys.getPublic()))));
        byte[] claim = """
                {"critical": {"type": "cosign container image signature", "image": {"docker-manifest-digest": "%s"}}}
                """.formatted(digest).getBytes(UTF_8);
        Signature signer = Signature.getInstance(
                keys.getPublic().getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
        signer.initSign(keys.getPrivate());
        signer.update(claim);
        byte[] manifest = """
                {"layers": [{"digest": "%s", "size": %d, "annotations": {"dev.cosignproject.cosign/signature": "%s"}}]}
                """.formatted(
                        registry.store(claim), claim.length, Base64.getEncoder().encodeToString(signer.sign()))
                .getBytes(UTF_8);
        signature = Json.object().put("digest", registry.store(manifest));
    }

    private static byte[] index(List<ObjectNode> referrers) {
        ObjectNode index = Json.object();
        index.putArray("manifests").addAll(referrers);
        return Json.MAPPER.writeValueAsBytes(index);
    }

    @Test
    void aSignatureOnALaterPageIsFound() {
        registry.at("/v2/app/referrers/", exchange -> {
            boolean last = "last=a+b".equals(exchange.getRequestURI().getQuery());
            if (!last) {
                exchange.getResponseHeaders()
                        .add("Link", "<" + exchange.getRequestURI().getPath() + "?last=a%2Bb>; rel=\"next\"");
            }
            answer(exchange, 200, index(last ? List.of(signature) : List.of()));
        });

        assertThat(pull().verified()).isTrue();
    }

    @Test
    void aSignatureIsFoundAmongMoreReportsThanAreExamined() {
        ObjectNode report = Json.object().put("digest", registry.store("{\"layers\": []}".getBytes(UTF_8)));
        signature
                .putObject("annotations")
                .put("dev.sigstore.bundle.predicateType", "https://sigstore.dev/cosign/sign/v1");
        registry.content.put(
                tag,
                index(Stream.concat(Collections.nCopies(300, report).stream(), Stream.of(signature))
                        .toList()));

        assertThat(pull().verified()).isTrue();
    }

    @Test
    void aMirroredTagCountsAlthoughTheRegistryHasTheReferrersApi() {
        registry.at("/v2/app/referrers/", exchange -> answer(exchange, 200, index(List.of())));
        assertThatThrownBy(this::pull).isInstanceOf(VerificationException.class);

        registry.content.put(tag, index(List.of(signature)));

        assertThat(pull().verified()).isTrue();
    }

    @Test
    void aRegistryThatRefusesAbsentTagsHidesNoSignature() {
        registry.at("/v2/app/manifests/" + tag, exchange -> answer(exchange, 403, new byte[0]));
        assertThatThrownBy(this::pull)
                .isInstanceOf(RetrievalException.class)
                .hasMessageContaining("looking for its signature, the registry denied access (HTTP 403)");

        registry.at("/v2/app/referrers/", exchange -> answer(exchange, 200, index(List.of(signature))));

        assertThat(pull().verified()).isTrue();
    }
}
