package dev.lading.applier.connect;

import dev.lading.payload.Crypto;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How to shake hands with one server, as the holder of one certificate or of none. BoringSSL goes first, for its speed.
 * It takes no P-521 or Ed25519 key from a server, so after a handshake that fails the JDK has the last word.
 */
final class Tls {
    /** Nothing was sent, and a new connection will shake hands in the other way. */
    static final class DialAgain extends IOException {}

    private final String serverName;
    private final TrustManager trust;
    private final @Nullable ClientCertificate certificate;
    private final SSLContext fast;
    private volatile SSLContext chosen;

    Tls(String serverName, TrustManager trust, @Nullable ClientCertificate certificate) {
        this.serverName = serverName;
        this.trust = trust;
        this.certificate = certificate;
        this.fast = Trust.context(Crypto.provider(Trust.JDK_PROVIDER), trust, certificate);
        this.chosen = fast;
    }

    @Nullable
    ClientCertificate certificate() {
        return certificate;
    }

    SSLSocket around(Socket tcp) throws IOException {
        SSLContext context = chosen;
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(tcp, serverName, tcp.getPort(), true);
        try {
            socket.startHandshake();
            return socket;
        } catch (SSLException e) {
            if (context != fast) {
                throw e;
            }
            chosen = Trust.context(trust, certificate);
            throw new DialAgain();
        }
    }
}
