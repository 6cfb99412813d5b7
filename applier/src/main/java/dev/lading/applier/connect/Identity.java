package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lading.registry.net.Trust;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A certificate chain and its private key. */
public record Identity(List<X509Certificate> chain, PrivateKey key) {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

    /** Reads PKCS#8, PKCS#1 and SEC 1 keys. One file may hold both the certificate and the key. */
    public static Identity parse(byte[] certificatePem, byte[] keyPem, Function<String, RuntimeException> problem) {
        List<X509Certificate> chain;
        try {
            chain = Trust.certificates(blocks(certificatePem)
                    .results()
                    .filter(block -> block.group(1).equals("CERTIFICATE"))
                    .map(block -> block.group() + "\n")
                    .collect(Collectors.joining())
                    .getBytes(ISO_8859_1));
        } catch (GeneralSecurityException _) {
            throw problem.apply("certificate is not a PEM certificate");
        }
        var block = blocks(keyPem)
                .results()
                .filter(candidate -> candidate.group(1).endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> problem.apply("key is not a PEM private key"));
        if (block.group(1).startsWith("ENCRYPTED") || block.group(2).contains("Proc-Type:")) {
            throw problem.apply("key is encrypted; decrypt it or use an exec plugin");
        }
        PublicKey publicKey = chain.getFirst().getPublicKey();
        try {
            byte[] der = Base64.getMimeDecoder().decode(block.group(2));
            byte[] pkcs8 = block.group(1).equals("PRIVATE KEY") ? der : toPkcs8(der, publicKey);
            return new Identity(
                    chain,
                    KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8)));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            throw problem.apply("key is not the " + publicKey.getAlgorithm() + " key of its certificate");
        }
    }

    private static Matcher blocks(byte[] pem) {
        return BLOCK.matcher(new String(pem, ISO_8859_1));
    }

    /** The JDK reads only PKCS#8: version 0, the algorithm that also opens the public key, and the bare key. */
    private static byte[] toPkcs8(byte[] bareKey, PublicKey publicKey) {
        byte[] info = publicKey.getEncoded();
        int algorithm = 2 + (info[1] < 0 ? info[1] & 0x7f : 0);
        var fields = new ByteArrayOutputStream();
        fields.writeBytes(new byte[] {0x02, 1, 0});
        fields.write(info, algorithm, 2 + info[algorithm + 1]);
        fields.writeBytes(der(0x04, bareKey));
        return der(0x30, fields.toByteArray());
    }

    private static byte[] der(int tag, byte[] content) {
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (content.length > 0xff) {
            out.write(0x82);
            out.write(content.length >> 8);
        } else if (content.length > 0x7f) {
            out.write(0x81);
        }
        out.write(content.length);
        out.writeBytes(content);
        return out.toByteArray();
    }

    @Override
    public String toString() {
        return chain.getFirst().getSubjectX500Principal().getName();
    }
}
