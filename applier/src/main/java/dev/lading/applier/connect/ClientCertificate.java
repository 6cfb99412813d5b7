package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lading.registry.net.Trust;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** A certificate and its key, offered to the server directly: a KeyStore would spend start-up on encrypting the key. */
final class ClientCertificate extends X509ExtendedKeyManager {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);
    private static final String ALIAS = "client";

    private final List<X509Certificate> chain;
    private final PrivateKey key;

    private ClientCertificate(List<X509Certificate> chain, PrivateKey key) {
        this.chain = chain;
        this.key = key;
    }

    /** Reads PKCS#8, PKCS#1 and SEC 1 keys. One file may hold both the certificate and the key. */
    static ClientCertificate parse(byte[] certificatePem, byte[] keyPem, Entry user) {
        List<X509Certificate> chain;
        try {
            chain = Trust.certificates(blocks(certificatePem)
                    .results()
                    .filter(block -> block.group(1).equals("CERTIFICATE"))
                    .map(block -> block.group() + "\n")
                    .collect(Collectors.joining())
                    .getBytes(ISO_8859_1));
        } catch (GeneralSecurityException _) {
            throw user.problem("the client certificate is not a PEM certificate");
        }
        var block = blocks(keyPem)
                .results()
                .filter(candidate -> candidate.group(1).endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> user.problem("the client key is not a PEM private key"));
        if (block.group(1).startsWith("ENCRYPTED") || block.group(2).contains("Proc-Type:")) {
            throw user.problem("the client key is encrypted; decrypt it or use an exec plugin");
        }
        PublicKey publicKey = chain.getFirst().getPublicKey();
        try {
            byte[] der = Base64.getMimeDecoder().decode(block.group(2));
            byte[] pkcs8 = block.group(1).equals("PRIVATE KEY") ? der : toPkcs8(der, publicKey);
            return new ClientCertificate(
                    chain,
                    KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8)));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            throw user.problem("the client key is not the " + publicKey.getAlgorithm() + " key of its certificate");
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
    public @Nullable String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
        return List.of(types).contains(key.getAlgorithm()) ? ALIAS : null;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return chain.toArray(X509Certificate[]::new);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return key;
    }

    @Override
    public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
        return ALIAS;
    }

    @Override
    public String[] getClientAliases(String type, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public @Nullable String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
        return null;
    }

    @Override
    public String[] getServerAliases(String type, Principal[] issuers) {
        return new String[0];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClientCertificate that && chain.equals(that.chain);
    }

    @Override
    public int hashCode() {
        return chain.hashCode();
    }
}
