package dev.lading.applier.connect;

import dev.lading.registry.net.NetworkFailures;
import dev.lading.registry.net.Trust;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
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
    private final Lanes lanes;

    private record Call(
            String method,
            String pathAndQuery,
            Map<String, String> headers,
            HttpRequest.BodyPublisher body,
            Runnable guard) {}

    private record Reply<T>(HttpResponse<T> response, Lanes.Seat seat) {}

    private Connection(Kubeconfig config, Map<String, String> environment) {
        this.config = config;
        this.route = new Route(config.cluster(), environment);
        // Like kubectl, never sends a credential in the clear.
        this.credentials = route.secure() ? Credentials.of(config, environment) : () -> Credential.NONE;
        this.impersonation = Impersonation.headers(config.user());
        this.lanes = new Lanes(route);
    }

    /** Reads and checks the kubeconfig. Sends nothing. */
    public static Connection open(ClusterAddress address) {
        return new Connection(Kubeconfig.load(address), address.environment());
    }

    /** Sets up the JDK's TLS, whose first use costs more than a handshake. For a thread that has nothing else to do. */
    public static void prepare() {
        try {
            KeyPairGenerator curves = KeyPairGenerator.getInstance("EC");
            curves.initialize(new ECGenParameterSpec("secp256r1"));
            var _ = curves.generateKeyPair();
            var _ = Trust.context(ServerTrust.UNCHECKED, null).getDefaultSSLParameters();
        } catch (GeneralSecurityException _) {
            // The handshake does without that curve, or says what it lacks.
        }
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

    /** Sends a request and reads the whole reply within the timeout, or throws {@link HttpTimeoutException}. */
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
        var publisher = body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(body);
        Reply<byte[]> reply = authenticated(
                new Call(method, pathAndQuery, headers, publisher, guard), BodyHandlers.ofByteArray(), timeout);
        reply.seat.close();
        return new Response(reply.response.statusCode(), reply.response.headers(), reply.response.body());
    }

    /**
     * Sends a GET whose reply is read as it arrives. The timeout is the longest silence, before the headers or in
     * any one read, after which {@link HttpTimeoutException} is thrown; for a watch, pass more than its timeoutSeconds.
     */
    public Streamed stream(String pathAndQuery, Map<String, String> headers, Duration timeout)
            throws IOException, InterruptedException {
        Reply<InputStream> reply = authenticated(
                new Call("GET", pathAndQuery, headers, BodyPublishers.noBody(), () -> {}),
                BodyHandlers.ofInputStream(),
                timeout);
        return new Streamed(reply.response.statusCode(), reply.response.body(), timeout, reply.seat);
    }

    private <T> Reply<T> authenticated(Call call, BodyHandler<T> handler, Duration timeout)
            throws IOException, InterruptedException {
        Credential credential = credentials.current();
        Reply<T> reply = exchange(call, credential, handler, timeout);
        if (reply.response.statusCode() != UNAUTHORIZED) {
            return reply;
        }
        boolean stands = false;
        Credential fresh;
        try {
            fresh = credentials.after(credential);
            stands = fresh.equals(credential);
        } finally {
            if (!stands) {
                reply.seat.close();
                if (reply.response.body() instanceof InputStream unread) {
                    unread.close();
                }
            }
        }
        return stands ? reply : exchange(call, fresh, handler, timeout);
    }

    private <T> Reply<T> exchange(Call call, Credential credential, BodyHandler<T> handler, Duration timeout)
            throws IOException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        HttpRequest request = request(call, credential);
        while (true) {
            Lanes.Seat seat = lanes.take(credential.certificate());
            FutureTask<HttpResponse<T>> pending = null;
            Reply<T> reply = null;
            try {
                HttpClient client = seat.client(timeout);
                call.guard.run();
                // Not sendAsync: it answers through the common pool, which on two cores one blocked caller fills.
                pending = new FutureTask<>(() -> client.send(request, head -> {
                    seat.answered();
                    return handler.apply(head);
                }));
                Thread.startVirtualThread(pending);
                reply = new Reply<>(pending.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS), seat);
                return reply;
            } catch (TimeoutException _) {
                seat.suspect();
                throw new HttpTimeoutException("no reply within " + timeout.toMillis() + " ms");
            } catch (ExecutionException e) {
                IOException failure = e.getCause() instanceof IOException io ? io : new IOException(e.getCause());
                // The JDK has only this text for a request that it did not send for want of a stream.
                if (!"too many concurrent streams".equals(failure.getMessage())) {
                    throw failure;
                }
                seat.overfull();
            } finally {
                if (reply == null) {
                    if (pending != null) {
                        pending.cancel(true);
                    }
                    seat.close();
                }
            }
        }
    }

    private HttpRequest request(Call call, Credential credential) throws IOException {
        HttpRequest.Builder request =
                route.request(call.pathAndQuery).method(call.method, call.body).header("User-Agent", "lading");
        call.headers.forEach(request::setHeader);
        impersonation.forEach(header -> request.header(header.getKey(), header.getValue()));
        if (!credential.authorization().isEmpty()) {
            request.setHeader("Authorization", credential.authorization());
        }
        return request.build();
    }

    /** Ends every request and stream that is still open. */
    @Override
    public void close() {
        lanes.close();
    }
}
