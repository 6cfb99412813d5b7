package dev.lading.applier.connect;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.http.protocol.HttpCoreContext;

/** One HTTP/1.1 connection, for one request at a time. Closing it, from any thread, ends whatever it is blocked in. */
final class Wire implements Closeable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);
    private static final Http1Config LIMITS = Http1Config.custom()
            .setBufferSize(4096) // Each watch holds three, and TLS has buffers of its own.
            .setMaxLineLength(1 << 16)
            .setMaxHeaderCount(1000)
            .build();

    private final Route route;
    private final Tls tls;
    private final Socket tcp = new Socket(Proxy.NO_PROXY);
    private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);
    private volatile Socket outermost = tcp;
    private volatile boolean reusable;

    Wire(Route route, Tls tls) {
        this.route = route;
        this.tls = tls;
    }

    Tls tls() {
        return tls;
    }

    /** Dials, unless it has done so. */
    void open() throws IOException {
        try {
            if (!tcp.isConnected()) {
                connect();
            }
        } catch (SocketTimeoutException _) {
            throw new HttpConnectTimeoutException("connecting timed out");
        }
    }

    private void connect() throws IOException {
        route.dial(tcp, CONNECT_TIMEOUT);
        limitSilence(CONNECT_TIMEOUT);
        http.bind(tcp);
        Optional<ClassicHttpRequest> tunnel = route.tunnel();
        if (tunnel.isPresent()) {
            int status = exchange(tunnel.get()).getCode();
            if (status / 100 != 2) {
                throw new IOException("the proxy refused a tunnel with status " + status);
            }
        }
        if (route.secure()) {
            outermost = tls.around(tcp);
            http.bind(outermost);
        }
        outermost.setSoTimeout(0);
    }

    /** Returns once the reply's headers are in. */
    ClassicHttpResponse exchange(ClassicHttpRequest request) throws IOException {
        reusable = false;
        try {
            try {
                http.sendRequestHeader(request);
                http.sendRequestEntity(request);
                http.flush();
            } catch (IOException _) {
                // A server may refuse a large request and hang up before it has read it. Its reply says why.
                return receive(request);
            }
            ClassicHttpResponse response = receive(request);
            reusable = DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, HttpCoreContext.create());
            return response;
        } catch (HttpException _) {
            throw new IOException("the reply is not HTTP");
        }
    }

    private ClassicHttpResponse receive(ClassicHttpRequest request) throws IOException, HttpException {
        ClassicHttpResponse response;
        do {
            response = http.receiveResponseHeader();
            if (response == null) {
                throw new IOException("the connection was closed");
            }
        } while (response.getCode() / 100 == 1);
        if (MessageSupport.canResponseHaveBody(request.getMethod(), response)) {
            http.receiveResponseEntity(response);
        }
        return response;
    }

    /** Closing it would read it to its end, so it is the wire that gets closed. */
    static InputStream body(ClassicHttpResponse response) throws IOException {
        return response.getEntity() == null
                ? InputStream.nullInputStream()
                : CloseShieldInputStream.wrap(response.getEntity().getContent());
    }

    void limitSilence(Duration longest) throws IOException {
        outermost.setSoTimeout(Math.clamp(longest.toMillis(), 1, Integer.MAX_VALUE));
    }

    /** Whether another request may follow the last reply. */
    boolean isReusable() {
        return reusable;
    }

    /** Whether the other side has hung up, which takes a millisecond to find out. */
    boolean isStale() {
        try {
            return http.isStale();
        } catch (IOException _) {
            return true;
        }
    }

    @Override
    public void close() {
        try {
            // Or the system would go on sending a request that was given up, perhaps until the Lease is another's.
            tcp.setSoLinger(!reusable, 0);
        } catch (SocketException _) {
            // It is closed already.
        }
        // In this order, since TLS would first try to say goodbye to a peer that may not be reading.
        IOUtils.closeQuietly(tcp, outermost);
    }
}
