package dev.lading.applier.connect;

import dev.lading.payload.Crypto;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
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
    private final List<SNIServerName> announced;
    private final @Nullable ClientCertificate certificate;
    private final SSLContext first;
    private final Supplier<SSLContext> second;
    private volatile SSLContext chosen;

    /** @param announced a name that must be sent though it has no dot, which only the JDK does; or none */
    Tls(String serverName, List<SNIServerName> announced, TrustManager trust, @Nullable ClientCertificate certificate) {
        this.serverName = serverName;
        this.announced = announced;
        this.certificate = certificate;
        this.second = () -> Trust.context(trust, certificate);
        this.first = announced.isEmpty()
                ? Trust.context(Crypto.provider(Trust.JDK_PROVIDER), trust, certificate)
                : second.get();
        this.chosen = first;
    }

    @Nullable
    ClientCertificate certificate() {
        return certificate;
    }

    SSLSocket around(Socket tcp) throws IOException {
        SSLContext context = chosen;
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(tcp, serverName, tcp.getPort(), true);
        if (!announced.isEmpty()) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setServerNames(announced);
            socket.setSSLParameters(parameters);
        }
        try {
            socket.startHandshake();
            return socket;
        } catch (SSLException e) {
            if (context == first) {
                chosen = second.get();
                throw new DialAgain();
            }
            // So it was not for want of an algorithm.
            chosen = first;
            throw e;
        }
    }
}
