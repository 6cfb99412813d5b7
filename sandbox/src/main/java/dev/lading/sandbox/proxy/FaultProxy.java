package dev.lading.sandbox.proxy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Passes for a sandbox's API server, and spoils the requests that its {@link Faults} pick. While the server is down,
 * every request gets a reset. It speaks HTTP/1.1, takes bearer tokens only, and carries watches as JSON over HTTP.
 */
public final class FaultProxy implements AutoCloseable {
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
    private final Map<Fault, Integer> injected = new ConcurrentHashMap<>();
    private final Upstream upstream;
    private final HttpsServer server;
    // The JDK's server cannot reset a connection, so clients reach it through a relay that can.
    private final Relay relay;
    private final Path kubeconfig;
    private volatile Faults faults;

    private FaultProxy(Sandbox sandbox, Faults faults) throws IOException {
        this.faults = faults;
        upstream = new Upstream(sandbox);
        server = HttpsServer.create(new InetSocketAddress(Relay.LOOPBACK, 0), 1024);
        server.setHttpsConfigurator(new HttpsConfigurator(sandbox.serving().sslContext()));
        server.setExecutor(threads);
        relay = new Relay(server.getAddress().getPort(), Duration.ZERO);
        kubeconfig = sandbox.writeKubeconfig(relay.url(), sandbox.adminToken());
    }

    public static FaultProxy start(Sandbox sandbox, Faults faults) throws IOException {
        FaultProxy proxy = new FaultProxy(sandbox, faults);
        proxy.server.createContext("/", proxy::handle);
        proxy.server.start();
        return proxy;
    }

    public String url() {
        return relay.url();
    }

    /** The administrator's, through this proxy. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    /** Decides the requests from now on. */
    public void use(Faults faults) {
        this.faults = faults;
    }

    /** How often each fault has struck, so that a test can show that it was put to the test. */
    public Map<Fault, Integer> injected() {
        return Map.copyOf(injected);
    }

    /** The number of watches that are delivering events. */
    public int openWatches() {
        return watches.size();
    }

    /** The watches that are open now stay open, and say nothing more. */
    public void silenceWatches() {
        strikeWatches(Fault.SILENT_WATCH);
    }

    /** The watches that are open now end with a 410 error. */
    public void expireWatches() {
        strikeWatches(Fault.WATCH_GONE);
    }

    private void strikeWatches(Fault fault) {
        for (Watch watch : Set.copyOf(watches)) {
            if (watches.remove(watch)) {
                injected.merge(fault, 1, Integer::sum);
                watch.strike(fault);
            }
        }
    }

    private void handle(HttpExchange exchange) {
        try {
            byte[] body = exchange.getRequestBody().readAllBytes();
            Request request = new Request(exchange.getRequestMethod(), exchange.getRequestURI());
            Fault chosen = faults.choose(request);
            Fault fault = chosen.fits(request) ? chosen : Fault.NONE;
            if (fault != Fault.NONE) {
                injected.merge(fault, 1, Integer::sum);
            }
            switch (fault) {
                case NONE -> answer(exchange, request, upstream.send(exchange, body));
                case TOO_MANY_REQUESTS -> Refusal.TOO_MANY_REQUESTS.send(exchange);
                case INTERNAL_ERROR -> Refusal.INTERNAL_ERROR.send(exchange);
                case UNAVAILABLE -> Refusal.UNAVAILABLE.send(exchange);
                case EXPIRED_PAGE -> Refusal.EXPIRED.send(exchange);
                case SILENT_WATCH, WATCH_GONE -> new Watch(InputStream.nullInputStream(), fault).serve(exchange);
                case RESET -> reset(exchange);
                case LOST_REPLY -> {
                    upstream.send(exchange, body).body().close();
                    reset(exchange);
                }
            }
        } catch (IOException | InterruptedException peerOrProxyGone) {
            reset(exchange);
        } finally {
            exchange.close();
        }
    }

    private void answer(HttpExchange exchange, Request request, HttpResponse<InputStream> response)
            throws IOException, InterruptedException {
        try (InputStream in = response.body()) {
            if (request.isWatch() && response.statusCode() == 200) {
                Watch watch = new Watch(in, Fault.NONE);
                watches.add(watch);
                try {
                    watch.serve(exchange);
                } finally {
                    watches.remove(watch);
                }
            } else {
                byte[] body = in.readAllBytes();
                exchange.sendResponseHeaders(response.statusCode(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private void reset(HttpExchange exchange) {
        relay.reset(exchange.getRemoteAddress().getPort());
    }

    @Override
    public void close() throws IOException {
        relay.close();
        upstream.close();
        threads.shutdownNow();
        server.stop(0);
    }
}
