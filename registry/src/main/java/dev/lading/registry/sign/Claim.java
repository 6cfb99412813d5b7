package dev.lading.registry.sign;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * What one of cosign's formats says: the signed bytes, the signatures over them, and the digests that those same
 * bytes vouch for.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Claim(byte[] message, List<byte[]> signatures, List<String> digests) {
    private static final String IN_TOTO = "application/vnd.in-toto+json";
    static final String SIGNATURE_PREDICATE = "https://sigstore.dev/cosign/sign/v1";

    /** A Sigstore bundle. An attestation, such as a scan report, is signed alike but approves nothing. */
    static Optional<Claim> ofBundle(byte[] bundle) {
        try {
            JsonNode envelope = Json.MAPPER.readTree(bundle).path("dsseEnvelope");
            byte[] payload = Base64.getDecoder().decode(Json.text(envelope, "/payload"));
            JsonNode statement = Json.MAPPER.readTree(payload);
            if (!Json.text(envelope, "/payloadType").equals(IN_TOTO)
                    || !Json.text(statement, "/predicateType").equals(SIGNATURE_PREDICATE)) {
                return Optional.empty();
            }
            var message = new ByteArrayOutputStream();
            message.writeBytes(
                    ("DSSEv1 " + IN_TOTO.length() + " " + IN_TOTO + " " + payload.length + " ").getBytes(UTF_8));
            message.writeBytes(payload);
            return Optional.of(new Claim(
                    message.toByteArray(),
                    Json.items(envelope, "/signatures").stream()
                            .limit(8)
                            .map(signature -> Base64.getDecoder().decode(Json.text(signature, "/sig")))
                            .toList(),
                    Json.items(statement, "/subject").stream()
                            .map(subject -> "sha256:" + Json.text(subject, "/digest/sha256"))
                            .toList()));
        } catch (JacksonException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** The older "simple signing" payload, whose signature is an annotation of its layer. */
    static Optional<Claim> ofSimpleSigning(byte[] payload, String signature) {
        try {
            JsonNode critical = Json.MAPPER.readTree(payload).path("critical");
            return Json.text(critical, "/type").equals("cosign container image signature")
                    ? Optional.of(new Claim(
                            payload,
                            List.of(Base64.getDecoder().decode(signature)),
                            List.of(Json.text(critical, "/image/docker-manifest-digest"))))
                    : Optional.empty();
        } catch (JacksonException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    boolean signedByAnyOf(List<VerificationKey> keys) {
        return signatures.stream().anyMatch(signature -> keys.stream().anyMatch(key -> key.signed(message, signature)));
    }
}
