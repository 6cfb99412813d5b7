package dev.lading.sandbox.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;

/** A watch on its way to a client, event by event, so that a fault can strike between two events. */
final class Watch {
    private final InputStream events;
    private volatile Fault fault;

    Watch(InputStream events, Fault fault) {
        this.events = events;
        this.fault = fault;
    }

    void strike(Fault fault) {
        this.fault = fault;
        try {
            events.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void serve(HttpExchange exchange) throws IOException, InterruptedException {
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        OutputStream out = exchange.getResponseBody();
        out.flush();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(events, UTF_8))) {
            for (String event = lines.readLine(); event != null && fault == Fault.NONE; event = lines.readLine()) {
                send(event, out);
            }
        } catch (IOException e) {
            if (fault == Fault.NONE) {
                throw e;
            }
        }
        if (fault == Fault.WATCH_GONE) {
            send(Refusal.EXPIRED.asWatchEvent(), out);
        } else if (fault == Fault.SILENT_WATCH) {
            new CountDownLatch(1).await(); // Until the proxy closes.
        }
    }

    private static void send(String event, OutputStream out) throws IOException {
        out.write((event + "\n").getBytes(UTF_8));
        out.flush();
    }
}
