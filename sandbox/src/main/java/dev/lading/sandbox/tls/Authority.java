package dev.lading.sandbox.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** A certificate authority whose key is never written down. */
public final class Authority {
    private static final X500Name NAME = new X500Name("CN=lading-sandbox-ca");

    private final KeyPair keys = newKeyPair();
    private final X509Certificate certificate =
            sign(NAME, keys, Extension.basicConstraints, new BasicConstraints(true));

    public X509Certificate certificate() {
        return certificate;
    }

    /** The form that {@code caBundle} and {@code certificate-authority-data} take. */
    public String bundle() {
        return Base64.getEncoder().encodeToString(Pem.of(certificate).getBytes(US_ASCII));
    }

    /** A serving certificate for these host names and IP addresses. */
    public Identity issue(String... hosts) {
        GeneralName[] names = Arrays.stream(hosts)
                .map(host ->
                        new GeneralName(IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        KeyPair pair = newKeyPair();
        X509Certificate signed = sign(
                new X500Name("CN=lading-sandbox"), pair, Extension.subjectAlternativeName, new GeneralNames(names));
        return new Identity(signed, pair.getPrivate(), certificate);
    }

    public static KeyPair newKeyPair() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot make P-256 keys", e);
        }
    }

    private X509Certificate sign(X500Name subject, KeyPair pair, ASN1ObjectIdentifier extension, ASN1Encodable value) {
        Instant from = Instant.now().minus(Duration.ofHours(1));
        try {
            var unsigned = new JcaX509v3CertificateBuilder(
                            NAME,
                            new BigInteger(63, new SecureRandom()),
                            Date.from(from),
                            Date.from(from.plus(Duration.ofDays(365))),
                            subject,
                            pair.getPublic())
                    .addExtension(extension, false, value);
            var signer = new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate());
            return new JcaX509CertificateConverter().getCertificate(unsigned.build(signer));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("This JDK cannot sign certificates", e);
        }
    }
}
