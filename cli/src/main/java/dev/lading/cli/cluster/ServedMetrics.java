package dev.lading.cli.cluster;

import dev.lading.applier.metrics.Metrics;
import dev.lading.applier.metrics.MetricsException;
import dev.lading.applier.metrics.MetricsServer;
import dev.lading.applier.rollout.Event;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.terminal.Terminal;
import java.time.Duration;
import java.util.function.Consumer;

/** The metrics of one run. A class of its own, so that a run without them loads none of their libraries. */
final class ServedMetrics implements Consumer<Event>, AutoCloseable {
    private static final Duration LAST_SCRAPE = Duration.ofSeconds(5);

    private final Metrics metrics = new Metrics();
    private final MetricsServer server;

    ServedMetrics(String address, Terminal terminal) {
        try {
            server = MetricsServer.start(address, metrics);
        } catch (MetricsException e) {
            throw new CommandException(Exit.USAGE, String.valueOf(e.getMessage()));
        }
        terminal.warn("Metrics are at http://" + address.replaceFirst("\\d+$", "") + server.port() + "/metrics");
    }

    @Override
    public void accept(Event event) {
        metrics.accept(event);
    }

    @Override
    public void close() {
        try (server) {
            server.awaitLastScrape(LAST_SCRAPE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
