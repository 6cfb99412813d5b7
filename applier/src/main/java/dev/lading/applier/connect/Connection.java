package dev.lading.applier.connect;

import dev.lading.payload.Crypto;
import dev.lading.registry.net.NetworkFailures;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.jspecify.annotations.Nullable;

/**
 * Authenticated HTTP to one API server, for any number of threads. It repeats a request only after a 401 for which
 * there is a fresh credential. Any method may throw {@link ConnectionException}, since exec plugins run on demand.
 */
public final class Connection implements AutoCloseable {
    private static final int UNAUTHORIZED = 401;

    private final Kubeconfig config;
    private final Route route;
    private final Credentials credentials;
    private final List<Map.Entry<String, String>> impersonation;
    private final Wires wires;

    @SuppressWarnings("ArrayRecordComponent") // Bodies are large and never compared.
    private record Call(
            String method, String pathAndQuery, Map<String, String> headers, byte @Nullable [] body, Runnable guard) {}

    /** Takes a reply from its headers on. */
    private interface Reader<T> {
        T read(Wire wire, ClassicHttpResponse reply) throws IOException;
    }

    private Connection(Kubeconfig config, Map<String, String> environment) {
        this.config = config;
        this.route = new Route(config.cluster(), environment);
        // Like kubectl, never sends a credential in the clear.
        this.credentials = route.secure() ? Credentials.of(config, environment) : () -> Credential.NONE;
        this.impersonation = Impersonation.headers(config.user());
        this.wires = new Wires(route);
    }

    /** Reads and checks the kubeconfig. Sends nothing. */
    public static Connection open(ClusterAddress address) {
        return new Connection(Kubeconfig.load(address), address.environment());
    }

    /** Sets up TLS, whose first use costs more than a handshake. For a thread that has nothing else to do. */
    public static void prepare() {
        var _ = Trust.context(Crypto.provider(Trust.JDK_PROVIDER), ServerTrust.UNCHECKED, null);
    }

    /** A clause such as "the connection was refused", to follow "cannot reach SERVER: ". */
    public static String explain(IOException failure) {
        return NetworkFailures.explain(failure);
    }

    public String server() {
        return route.server().toString();
    }

    /** The context's name; "in-cluster" for a Pod's ServiceAccount. */
    public String context() {
        return config.context();
    }

    /** The context's namespace, else "default". */
    public String namespace() {
        return config.namespace();
    }

    /** Sends a request and reads the whole reply within the timeout, or throws {@link SocketTimeoutException}. */
    public Response send(
            String method, String pathAndQuery, Map<String, String> headers, byte @Nullable [] body, Duration timeout)
            throws IOException, InterruptedException {
        return send(method, pathAndQuery, headers, body, timeout, () -> {});
    }

    /** The same, with a guard that throws to stop it. That runs before each sending, since a login may take minutes. */
    public Response send(
            String method,
            String pathAndQuery,
            Map<String, String> headers,
            byte @Nullable [] body,
            Duration timeout,
            Runnable guard)
            throws IOException, InterruptedException {
        return authenticated(
                new Call(method, pathAndQuery, headers, body, guard),
                timeout,
                (_, reply) -> new Response(reply, Wire.body(reply).readAllBytes()));
    }

    /**
     * Sends a GET whose reply is read as it arrives. The timeout is the longest silence, before the headers or in
     * any one read, after which {@link SocketTimeoutException} is thrown; for a watch, pass more than its timeoutSeconds.
     */
    public Streamed stream(String pathAndQuery, Map<String, String> headers, Duration timeout)
            throws IOException, InterruptedException {
        return authenticated(new Call("GET", pathAndQuery, headers, null, () -> {}), timeout, (wire, reply) -> {
            wire.limitSilence(timeout);
            return new Streamed(reply.getCode(), Wire.body(reply), () -> wires.discard(wire));
        });
    }

    private <T extends Reply> T authenticated(Call call, Duration timeout, Reader<T> reader)
            throws IOException, InterruptedException {
        Credential credential = credentials.current();
        T reply = exchange(call, credential, timeout, reader);
        if (reply.status() != UNAUTHORIZED) {
            return reply;
        }
        reply.close();
        Credential fresh = credentials.after(credential);
        return fresh.equals(credential) ? reply : exchange(call, fresh, timeout, reader);
    }

    /** On a thread of its own, since a socket heeds neither a deadline nor a platform thread's interrupt. */
    private <T> T exchange(Call call, Credential credential, Duration timeout, Reader<T> reader)
            throws IOException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        ClassicHttpRequest request = request(call, credential);
        while (true) {
            Wire wire = wires.take(credential.certificate());
            FutureTask<T> pending = new FutureTask<>(() -> {
                wire.open();
                call.guard.run();
                return reader.read(wire, wire.exchange(request));
            });
            Thread.startVirtualThread(pending);
            try {
                T reply = await(pending, deadline);
                if (reply instanceof Response) {
                    wires.keep(wire);
                }
                return reply;
            } catch (Tls.DialAgain _) {
                wires.discard(wire);
            } catch (IOException e) {
                wires.discard(wire);
                wires.discardIdle();
                throw e;
            } catch (InterruptedException | RuntimeException e) {
                wires.discard(wire);
                throw e;
            }
        }
    }

    private static <T> T await(FutureTask<T> pending, long deadline) throws IOException, InterruptedException {
        try {
            return pending.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException _) {
            throw new SocketTimeoutException("no reply in time");
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case IOException failure -> throw failure;
                case RuntimeException refusal -> throw refusal;
                case Error error -> throw error;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }

    private ClassicHttpRequest request(Call call, Credential credential) {
        ClassicHttpRequest request = route.request(call.method, call.pathAndQuery);
        call.headers.forEach(request::setHeader);
        impersonation.forEach(header -> request.addHeader(header.getKey(), header.getValue()));
        if (!credential.authorization().isEmpty()) {
            request.setHeader("Authorization", credential.authorization());
        }
        if (call.body != null) {
            request.setHeader("Content-Length", call.body.length);
            request.setEntity(new ByteArrayEntity(call.body, null));
        }
        return request;
    }

    /** Ends every request and stream that is still open. */
    @Override
    public void close() {
        wires.close();
    }
}
