package dev.lading.cli.operator;

import dev.lading.applier.metrics.Metrics;
import dev.lading.applier.metrics.MetricsException;
import dev.lading.applier.metrics.MetricsServer;
import dev.lading.applier.operator.Operator;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where an operator serves its metrics and probes. */
final class MetricsFlags {
    @Option(
            names = "--metrics-address",
            paramLabel = "HOST:PORT",
            description = "For /metrics, /healthz and /readyz. Default: ${DEFAULT-VALUE}.")
    private String address = "127.0.0.1:9099";

    @Option(
            names = "--metrics-cert",
            paramLabel = "FILE",
            description = "Serve them over TLS, with this PEM certificate.")
    private @Nullable Path certificate;

    @Option(names = "--metrics-key", paramLabel = "FILE", description = "That certificate's PEM key.")
    private @Nullable Path key;

    @Option(
            names = "--metrics-client-ca",
            paramLabel = "FILE",
            description = "Let only this authority's clients read /metrics.")
    private @Nullable Path clientCa;

    MetricsServer serve(Metrics metrics, Operator operator) {
        try {
            return MetricsServer.start(
                    MetricsServer.address(address), tls(), metrics, operator::healthy, operator::ready);
        } catch (MetricsException e) {
            throw new CommandException(Exit.USAGE, String.valueOf(e.getMessage()));
        }
    }

    private MetricsServer.@Nullable Tls tls() {
        if (certificate != null && key != null) {
            return new MetricsServer.Tls(certificate, key, clientCa);
        }
        if (certificate != null || key != null || clientCa != null) {
            throw new CommandException(Exit.USAGE, "TLS for metrics needs both --metrics-cert and --metrics-key");
        }
        return null;
    }
}
