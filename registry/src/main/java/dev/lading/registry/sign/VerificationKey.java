package dev.lading.registry.sign;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.EdDSAParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A public key of a type that cosign signs with: ECDSA, RSA or Ed25519. */
public record VerificationKey(PublicKey key) {
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN PUBLIC KEY-----([^-]*)-----END PUBLIC KEY-----");
    private static final String PREHASHED = "Ed25519ph";

    /** Every key of a PEM file; at least one. */
    public static List<VerificationKey> read(Path file) throws IOException {
        String pem;
        try {
            pem = Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException _) {
            throw new IOException("cannot read the key file " + file);
        }
        List<VerificationKey> keys = new ArrayList<>();
        for (var block : BLOCK.matcher(pem).results().toList()) {
            keys.add(Stream.of("EC", "RSA", "Ed25519")
                    .flatMap(type -> decode(type, block.group(1)).stream())
                    .findFirst()
                    .orElseThrow(() -> new IOException(file + " holds a key that is not ECDSA, RSA or Ed25519")));
        }
        if (keys.isEmpty()) {
            throw new IOException(file + " holds no PEM public key; give cosign.pub, never the private key");
        }
        return keys;
    }

    private static Optional<VerificationKey> decode(String type, String base64) {
        try {
            var encoded = new X509EncodedKeySpec(Base64.getMimeDecoder().decode(base64));
            return Optional.of(new VerificationKey(KeyFactory.getInstance(type).generatePublic(encoded)));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** A signature does not name its hash, and cosign's choice for a key type differs between its formats. */
    boolean signed(byte[] message, byte[] signature) {
        List<String> schemes = switch (key.getAlgorithm()) {
            case "EC" -> List.of("SHA256withECDSA", "SHA384withECDSA", "SHA512withECDSA");
            case "RSA" -> List.of("SHA256withRSA");
            default -> List.of("Ed25519", PREHASHED);
        };
        return schemes.stream().anyMatch(scheme -> verifies(scheme, message, signature));
    }

    private boolean verifies(String scheme, byte[] message, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance(scheme.equals(PREHASHED) ? "Ed25519" : scheme);
            verifier.initVerify(key);
            if (scheme.equals(PREHASHED)) {
                verifier.setParameter(new EdDSAParameterSpec(true));
            }
            verifier.update(message);
            return verifier.verify(signature);
        } catch (GeneralSecurityException _) {
            return false;
        }
    }
}
