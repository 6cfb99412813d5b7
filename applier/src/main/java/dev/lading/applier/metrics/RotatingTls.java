package dev.lading.applier.metrics;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import dev.lading.applier.connect.Identity;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** TLS from files that are read for each connection. While they are unusable, as in mid-rotation, the last good ones serve. */
final class RotatingTls extends SSLContextSpi {
    private record Material(List<ByteBuffer> files, SSLContext context, X509TrustManager clients) {}

    private final MetricsServer.Tls tls;
    private Material material;

    RotatingTls(MetricsServer.Tls tls) {
        this.tls = tls;
        this.material = load(read());
    }

    /** A client certificate is asked for and not required, because the kubelet's probes have none. */
    HttpsConfigurator configurator() {
        return new HttpsConfigurator(new SSLContext(this, current().context().getProvider(), "TLS") {}) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = current().context().getDefaultSSLParameters();
                parameters.setWantClientAuth(tls.clientCa() != null);
                connection.setSSLParameters(parameters);
            }
        };
    }

    /** Asked for each request, since a connection can outlive the authority that it was opened under. */
    boolean admits(SSLSession session) {
        if (tls.clientCa() == null) {
            return true;
        }
        try {
            var peer = session.getPeerCertificates();
            current()
                    .clients()
                    .checkClientTrusted(
                            Arrays.copyOf(peer, peer.length, X509Certificate[].class),
                            peer[0].getPublicKey().getAlgorithm());
            return true;
        } catch (SSLPeerUnverifiedException | CertificateException _) {
            return false;
        }
    }

    private synchronized Material current() {
        try {
            List<ByteBuffer> files = read();
            if (!files.equals(material.files())) {
                material = load(files);
            }
            return material;
        } catch (MetricsException _) {
            return material;
        }
    }

    private List<ByteBuffer> read() {
        Path ca = tls.clientCa();
        return List.of(bytes(tls.certificate()), bytes(tls.key()), ca == null ? ByteBuffer.allocate(0) : bytes(ca));
    }

    private static ByteBuffer bytes(Path file) {
        try {
            return ByteBuffer.wrap(Files.readAllBytes(file));
        } catch (IOException _) {
            throw new MetricsException("cannot serve metrics with TLS: " + file + " cannot be read");
        }
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private Material load(List<ByteBuffer> files) {
        Identity identity = Identity.parse(files.get(0).array(), files.get(1).array(), this::problem);
        try {
            if (!isPair(identity)) {
                throw problem("key does not belong to the certificate");
            }
            X509TrustManager clients = Trust.of(
                    tls.clientCa() == null
                            ? identity.chain()
                            : Trust.certificates(files.get(2).array()));
            return new Material(files, Trust.context(clients, keyManager(identity)), clients);
        } catch (CertificateException _) {
            throw new MetricsException(
                    "cannot serve metrics with TLS: " + tls.clientCa() + " is not a PEM certificate");
        } catch (GeneralSecurityException | IOException e) {
            throw problem("key cannot be used: " + e.getMessage());
        }
    }

    private MetricsException problem(String what) {
        return new MetricsException(
                "cannot serve metrics with " + tls.certificate() + " and " + tls.key() + ": the " + what);
    }

    private static boolean isPair(Identity identity) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (identity.key().getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> identity.key().getAlgorithm();
                });
        signature.initSign(identity.key());
        byte[] signed = signature.sign();
        signature.initVerify(identity.chain().getFirst().getPublicKey());
        return signature.verify(signed);
    }

    private static KeyManager keyManager(Identity identity) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "server", identity.key(), new char[0], identity.chain().toArray(X509Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, new char[0]);
        return factory.getKeyManagers()[0];
    }

    @Override
    protected SSLEngine engineCreateSSLEngine() {
        return current().context().createSSLEngine();
    }

    @Override
    protected SSLEngine engineCreateSSLEngine(String host, int port) {
        return current().context().createSSLEngine(host, port);
    }

    @Override
    protected SSLSocketFactory engineGetSocketFactory() {
        return current().context().getSocketFactory();
    }

    @Override
    protected SSLServerSocketFactory engineGetServerSocketFactory() {
        return current().context().getServerSocketFactory();
    }

    @Override
    protected SSLSessionContext engineGetServerSessionContext() {
        return current().context().getServerSessionContext();
    }

    @Override
    protected SSLSessionContext engineGetClientSessionContext() {
        return current().context().getClientSessionContext();
    }

    @Override
    protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {
        throw new UnsupportedOperationException("it is set up from its files");
    }
}
