package dev.lading.registry.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Provider;
import java.security.Security;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Trust managers from PEM certificates. */
public final class Trust {
    public static final String JDK_PROVIDER = "SunJSSE";

    private Trust() {}

    /** The certificates of a PEM bundle; at least one. */
    public static List<X509Certificate> certificates(byte[] pem) throws CertificateException {
        var certificates = CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem));
        if (certificates.isEmpty()) {
            throw new CertificateException("no certificate found");
        }
        return certificates.stream().map(X509Certificate.class::cast).toList();
    }

    /** Trusts these authorities alone, or the Java runtime's when there are none. */
    public static X509TrustManager of(List<X509Certificate> authorities) throws GeneralSecurityException, IOException {
        KeyStore store = null;
        if (!authorities.isEmpty()) {
            store = KeyStore.getInstance("JKS");
            store.load(null, null);
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry("authority-" + store.size(), authority);
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    public static SSLContext context(TrustManager trust, @Nullable KeyManager identity) {
        return context(Security.getProvider(JDK_PROVIDER), trust, identity);
    }

    public static SSLContext context(Provider provider, TrustManager trust, @Nullable KeyManager identity) {
        try {
            SSLContext tls = SSLContext.getInstance("TLS", provider);
            tls.init(identity == null ? null : new KeyManager[] {identity}, new TrustManager[] {trust}, null);
            return tls;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java runtime has no TLS", e);
        }
    }
}
