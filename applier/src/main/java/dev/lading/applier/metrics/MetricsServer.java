package dev.lading.applier.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.lading.applier.kube.Concurrently;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics}, {@code /healthz} and {@code /readyz}. */
public final class MetricsServer implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(\\[[^]]+]|[^:\\s]+):(\\d{1,5})");

    /** Six times Prometheus's default scrape timeout. */
    private static final Duration EXCHANGE_LIMIT = Duration.ofMinutes(1);

    /** PEM files. With a {@code clientCa}, only its clients may read the metrics; the probes stay open. */
    public record Tls(Path certificate, Path key, @Nullable Path clientCa) {}

    private final HttpServer server;
    private final @Nullable RotatingTls tls;
    private final Metrics metrics;
    private final Semaphore scrapes = new Semaphore(0);

    private MetricsServer(HttpServer server, @Nullable RotatingTls tls, Metrics metrics) {
        this.server = server;
        this.tls = tls;
        this.metrics = metrics;
    }

    /** Plain HTTP on {@code HOST:PORT}, with probes that always pass. */
    public static MetricsServer start(String address, Metrics metrics) {
        return start(address(address), null, metrics, () -> true, () -> true);
    }

    /** @throws MetricsException when the address or the TLS files cannot be used */
    public static MetricsServer start(
            InetSocketAddress address,
            @Nullable Tls tls,
            Metrics metrics,
            BooleanSupplier healthy,
            BooleanSupplier ready) {
        return start(address, tls, metrics, healthy, ready, EXCHANGE_LIMIT);
    }

    static MetricsServer start(
            InetSocketAddress address,
            @Nullable Tls tls,
            Metrics metrics,
            BooleanSupplier healthy,
            BooleanSupplier ready,
            Duration limit) {
        RotatingTls rotating = tls == null ? null : new RotatingTls(tls);
        MetricsServer started = new MetricsServer(bind(address, rotating), rotating, metrics);
        started.server.createContext("/", exchange -> {
            try (exchange) {
                switch (exchange.getRequestURI().getPath()) {
                    case "/metrics" -> started.scrape(exchange);
                    case "/healthz" -> probe(exchange, healthy);
                    case "/readyz" -> probe(exchange, ready);
                    default -> reply(exchange, 404, "try /metrics, /healthz or /readyz\n");
                }
            }
        });
        started.server.setExecutor(exchange -> Thread.startVirtualThread(() -> within(limit, exchange)));
        started.server.start();
        return started;
    }

    /** @throws MetricsException unless it is {@code HOST:PORT} */
    public static InetSocketAddress address(String hostAndPort) {
        Matcher parts = ADDRESS.matcher(hostAndPort);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            throw new MetricsException(
                    "the metrics address must be HOST:PORT, such as 127.0.0.1:9099, not '" + hostAndPort + "'");
        }
        return new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    public int port() {
        return server.getAddress().getPort();
    }

    /** Lets whoever has been scraping see how a run ended. Returns at once when nobody has. */
    public void awaitLastScrape(Duration limit) throws InterruptedException {
        if (scrapes.drainPermits() > 0) {
            var _ = scrapes.tryAcquire(limit.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** Replies that are under way get a second to finish. */
    @Override
    public void close() {
        server.stop(1);
    }

    /** The JDK's server would wait for ever for a peer that went away in mid-request. An interrupt closes its socket. */
    private static void within(Duration limit, Runnable exchange) {
        Thread serving = Thread.startVirtualThread(exchange);
        if (!Concurrently.unchecked(() -> serving.join(limit))) {
            serving.interrupt();
        }
    }

    private static HttpServer bind(InetSocketAddress address, @Nullable RotatingTls tls) {
        try {
            if (tls == null) {
                return HttpServer.create(address, 0);
            }
            HttpsServer server = HttpsServer.create(address, 0);
            server.setHttpsConfigurator(tls.configurator());
            return server;
        } catch (IOException e) {
            throw new MetricsException("cannot serve metrics on " + address.getHostString() + ":" + address.getPort()
                    + " (" + e.getMessage() + "); choose another --metrics-address");
        }
    }

    private void scrape(HttpExchange exchange) throws IOException {
        if (tls != null && !tls.admits(((HttpsExchange) exchange).getSSLSession())) {
            reply(exchange, 403, "a client certificate from the configured authority is required\n");
            return;
        }
        if (scrapes.availablePermits() == 0) {
            scrapes.release();
        }
        reply(exchange, 200, metrics.scrape());
    }

    private static void probe(HttpExchange exchange, BooleanSupplier passes) throws IOException {
        boolean passed = passes.getAsBoolean();
        reply(exchange, passed ? 200 : 503, passed ? "ok\n" : "not ok\n");
    }

    private static void reply(HttpExchange exchange, int code, String text) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(code, -1);
            return;
        }
        byte[] body = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(code, body.length);
        exchange.getResponseBody().write(body);
    }
}
