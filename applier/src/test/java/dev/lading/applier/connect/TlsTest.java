package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.payload.Json;
import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Identity;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import javax.net.ssl.ExtendedSSLSession;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a server that answers with what it saw in the handshake. */
class TlsTest {
    private final Authority authority = new Authority();
    private Setup setup;
    private HttpsServer server;

    @BeforeEach
    void folder(@TempDir Path folder) throws IOException {
        setup = new Setup(folder);
        setup.write("ca.crt", Pem.of(authority.certificate()));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private String serve(String certifiedName, X509Certificate client) throws IOException {
        Identity serving = authority.issue(certifiedName);
        return serve(
                client == null ? serving : new Identity(serving.certificate(), serving.key(), client),
                client != null,
                0);
    }

    private String serve(Identity identity, boolean needsClient, int port) throws IOException {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(identity.sslContext()) {
            @Override
            public void configure(HttpsParameters parameters) {
                var tls = getSSLContext().getDefaultSSLParameters();
                tls.setWantClientAuth(needsClient); // As an API server does.
                parameters.setSSLParameters(tls);
            }
        });
        server.createContext("/", exchange -> {
            var session = (ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession();
            byte[] seen = (session.getRequestedServerNames() + " " + (needsClient ? session.getPeerPrincipal() : "")
                            + " " + exchange.getRequestHeaders().getFirst("User-Agent"))
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, seen.length);
            exchange.getResponseBody().write(seen);
            exchange.close();
        });
        server.start();
        return "server: 'https://localhost:" + server.getAddress().getPort() + "'";
    }

    private String seenBy(String cluster, String user) throws Exception {
        try (var connection = setup.open(cluster, user)) {
            return Setup.text(Setup.get(connection, "/"));
        }
    }

    private X509Certificate selfSigned(KeyPair pair, String signature) throws Exception {
        var name = new X500Name("CN=ann");
        X509Certificate dates = authority.certificate();
        return new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                name, BigInteger.ONE, dates.getNotBefore(), dates.getNotAfter(), name, pair.getPublic())
                        .addExtension(
                                Extension.subjectAlternativeName,
                                false,
                                new GeneralNames(new GeneralName(GeneralName.dNSName, "localhost")))
                        .build(new JcaContentSignerBuilder(signature).build(pair.getPrivate())));
    }

    @ParameterizedTest
    @CsvSource({
        "RSA, 2048, SHA256withRSA, RSA PRIVATE KEY",
        "RSA, 2048, SHA256withRSA, PRIVATE KEY",
        "EC, 256, SHA256withECDSA, EC PRIVATE KEY",
        "EC, 521, SHA256withECDSA, EC PRIVATE KEY",
        "EC, 384, SHA256withECDSA, PRIVATE KEY",
        "Ed25519, 255, Ed25519, PRIVATE KEY"
    })
    void everyFormOfKeyAuthenticates(String algorithm, int bits, String signature, String label) throws Exception {
        var generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        KeyPair pair = generator.generateKeyPair();
        X509Certificate certificate = selfSigned(pair, signature);
        var traditional = new StringWriter();
        try (var writer = new JcaPEMWriter(traditional)) {
            writer.writeObject(pair.getPrivate());
        }
        String key = label.equals("PRIVATE KEY") ? Pem.of(pair.getPrivate()) : traditional.toString();
        assertThat(key).startsWith("-----BEGIN " + label);
        setup.write("both.pem", key + Pem.of(certificate));

        String cluster = serve("localhost", certificate) + ", certificate-authority: ca.crt";
        assertThat(seenBy(cluster, "client-certificate: both.pem, client-key: both.pem"))
                .endsWith("CN=ann lading");
    }

    @ParameterizedTest
    @CsvSource({
        "RSA, 2048, SHA256withRSA",
        "EC, 256, SHA256withECDSA",
        "EC, 384, SHA384withECDSA",
        "EC, 521, SHA512withECDSA",
        "Ed25519, 255, Ed25519"
    })
    void aServerMayHaveEveryFormOfKey(String algorithm, int bits, String signature) throws Exception {
        var generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        KeyPair pair = generator.generateKeyPair();
        X509Certificate certificate = selfSigned(pair, signature);
        setup.write("own.crt", Pem.of(certificate));
        String cluster = serve(new Identity(certificate, pair.getPrivate(), certificate), false, 0);
        assertThat(seenBy(cluster + ", certificate-authority: own.crt", "")).endsWith("lading");
    }

    @Test
    void aRefusedCertificateIsReadAgain() throws Exception {
        Identity old = authority.issue("old.test");
        Identity renewed = authority.issue("renewed.test");
        setup.write("both.pem", Pem.of(old.key()) + Pem.of(old.certificate()));
        String cluster = serve("localhost", authority.certificate()) + ", certificate-authority: ca.crt";
        server.createContext("/strict", exchange -> {
            var shown = ((HttpsExchange) exchange).getSSLSession().getPeerCertificates()[0];
            exchange.sendResponseHeaders(shown.equals(renewed.certificate()) ? 200 : 401, -1);
            exchange.close();
        });

        try (var connection = setup.open(cluster, "client-certificate: both.pem, client-key: both.pem")) {
            assertThat(Setup.get(connection, "/strict").status()).isEqualTo(401);
            setup.write("both.pem", "half written");
            assertThat(Setup.get(connection, "/strict").status()).isEqualTo(401);
            setup.write("both.pem", Pem.of(renewed.key()) + Pem.of(renewed.certificate()));
            assertThat(Setup.get(connection, "/strict").status()).isEqualTo(200);
        }
    }

    @Test
    void aPluginMayAnswerWithACertificate() throws Exception {
        KeyPair pair = Authority.newKeyPair();
        X509Certificate certificate = selfSigned(pair, "SHA256withECDSA");
        var answer = Json.object().put("apiVersion", "client.authentication.k8s.io/v1beta1");
        answer.putObject("status")
                .put("clientCertificateData", Pem.of(certificate))
                .put("clientKeyData", Pem.of(pair.getPrivate()));
        String user = "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: cat, args: ['%s']}"
                .formatted(setup.write("answer", answer.toString()));
        assertThat(seenBy(serve("localhost", certificate) + ", certificate-authority: ca.crt", user))
                .contains("CN=ann");
    }

    @Test
    void theServerNameIsAnnouncedAndCheckedInPlaceOfTheHost() throws Exception {
        String cluster = serve("*.cluster.test", null) + ", certificate-authority: ca.crt";
        assertThat(seenBy(cluster + ", tls-server-name: api.cluster.test", "")).contains("api.cluster.test");
        assertThat(Connection.explain(catchIOException(() -> seenBy(cluster, ""))))
                .contains("certificate was not accepted", "localhost");
        assertThat(Connection.explain(
                        catchIOException(() -> seenBy(cluster + ", tls-server-name: a.b.cluster.test", ""))))
                .endsWith("it is not for a.b.cluster.test");
    }

    @Test
    void aServerNameWithoutADotIsAnnouncedToo() throws Exception {
        String cluster = serve("kubernetes", null) + ", certificate-authority: ca.crt, tls-server-name: kubernetes";
        assertThat(seenBy(cluster, "")).contains("value=kubernetes");
    }

    @Test
    void aChainThatWasAcceptedVouchesForNoOther() throws Exception {
        String cluster = serve("localhost", null) + ", certificate-authority: ca.crt";
        try (var connection = setup.open(cluster, "")) {
            Setup.get(connection, "/");
            int port = server.getAddress().getPort();
            server.stop(0);
            serve(new Authority().issue("localhost"), false, port);
            await().untilAsserted(() -> assertThat(
                            Connection.explain(catchIOException(() -> Setup.get(connection, "/"))))
                    .isEqualTo("the server's certificate is not signed by a trusted authority"));
        }
    }

    @Test
    void anUnknownAuthorityIsRefusedUnlessVerificationIsOff() throws Exception {
        String cluster = serve("other.test", null);
        assertThat(Connection.explain(catchIOException(() -> seenBy(cluster, ""))))
                .isEqualTo("the server's certificate is not signed by a trusted authority");
        assertThat(catchIOException(() -> seenBy(cluster + ", tls-server-name: other.test", "")))
                .isNotNull();
        assertThat(seenBy(cluster + ", insecure-skip-tls-verify: true", "")).endsWith("lading");
    }
}
