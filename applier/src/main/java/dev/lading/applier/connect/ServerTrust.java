package dev.lading.applier.connect;

import dev.lading.registry.net.Proxies;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Checks a server's certificate as kubectl does: against the authorities, and for its name among the alternative names. */
final class ServerTrust extends X509ExtendedTrustManager {
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;

    static final ServerTrust UNCHECKED = new ServerTrust(null, "");
    private final @Nullable X509TrustManager authorities;
    private final String name;

    /** Every connection is shown the same chain, whose signatures are slow to check. */
    private List<X509Certificate> accepted = List.of();

    private ServerTrust(@Nullable X509TrustManager authorities, String name) {
        this.authorities = authorities;
        this.name = name;
    }

    static X509TrustManager of(Entry cluster, String name) {
        Optional<byte[]> pem = cluster.material("certificate-authority");
        if (cluster.flag("insecure-skip-tls-verify")) {
            if (pem.isPresent()) {
                throw cluster.problem("give a certificate authority or insecure-skip-tls-verify, not both");
            }
            return UNCHECKED;
        }
        try {
            return new ServerTrust(
                    Trust.of(pem.isPresent() ? Trust.certificates(pem.get()) : List.of()),
                    name.replaceFirst("\\.$", ""));
        } catch (GeneralSecurityException | IOException _) {
            throw cluster.problem("the certificate authority is not a PEM certificate");
        }
    }

    @Override
    public synchronized void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        if (authorities == null || (accepted.equals(List.of(chain)) && isCurrent(chain))) {
            return;
        }
        // The JDK's word for the key exchange of TLS 1.3, which BoringSSL calls GENERIC.
        authorities.checkServerTrusted(chain, type.equals("GENERIC") ? "UNKNOWN" : type);
        if (Objects.requireNonNullElse(chain[0].getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                .noneMatch(this::isTheName)) {
            throw new CertificateException("it is not for " + name);
        }
        accepted = List.of(chain);
    }

    private static boolean isCurrent(X509Certificate[] chain) {
        return chain.length > 0
                && Arrays.stream(chain)
                        .allMatch(one -> one.getNotAfter().toInstant().isAfter(Instant.now()));
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkServerTrusted(chain, type);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkServerTrusted(chain, type);
    }

    private boolean isTheName(List<?> alternative) {
        String value = alternative.get(1).toString();
        if (Proxies.literal(name).isPresent()) {
            return alternative.getFirst().equals(IP_ADDRESS)
                    && Proxies.literal(name).equals(Proxies.literal(value));
        }
        String wildcard = name.replaceFirst("^[^.]+\\.", "*.");
        return alternative.getFirst().equals(DNS_NAME)
                && (value.equalsIgnoreCase(name) || value.equalsIgnoreCase(wildcard));
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw new CertificateException("a client trusts no clients");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
