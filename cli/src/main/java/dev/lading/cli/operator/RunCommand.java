package dev.lading.cli.operator;

import dev.lading.applier.Lading;
import dev.lading.applier.metrics.Metrics;
import dev.lading.applier.metrics.MetricsServer;
import dev.lading.applier.operator.Operator;
import dev.lading.applier.operator.runtime.Listeners;
import dev.lading.applier.operator.runtime.LogEntry;
import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.options.Options;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.ClusterFlags;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.flags.ReleaseFlags;
import dev.lading.cli.flags.RolloutFlags;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        header = "Run as an operator: keep a release in place, and upgrade it when asked.",
        description = {
            "It repairs drift at once, reports health, and acts on `lading upgrade`. Start two for failover.",
            "Without a payload it holds the release that the cluster has, or waits to be asked for one.",
            "A --key may be a folder of keys. A --waive holds for every release that it applies."
        },
        footer = {"", "Examples:", "  lading run ./release", "  lading run oci://HOST/shop:1.2.0 --key cosign.pub"})
public final class RunCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "0..1",
            paramLabel = "PAYLOAD",
            description = "The release to start on: a directory, a file, a tar or oci://HOST/NAME:TAG.")
    private String payload = "";

    @Mixin
    private ClusterFlags cluster;

    @Mixin
    private ReleaseFlags release;

    @Mixin
    private RolloutFlags rollout;

    @Mixin
    private SourceFlags source;

    @Mixin
    private MetricsFlags served;

    @Mixin
    private OutputFlag output;

    @Option(
            names = "--upstream-ca",
            paramLabel = "FILE",
            description = "More PEM certificates to trust for spec.upstream.")
    private @Nullable Path upstreamCa;

    @Option(
            names = "--update-interval",
            paramLabel = "DURATION",
            description = "How often to read the channel. Default: 3m.")
    private Duration updateInterval = Settings.Pace.DEFAULT.updates();

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Settings settings = settings();
        Metrics metrics = new Metrics();
        Log log = new Log(terminal, output.json());
        try (Lading lading = cluster.connect(metrics)) {
            Operator operator = new Operator(lading, settings, new Listeners(metrics, metrics::accept, log));
            try (MetricsServer server = served.serve(metrics, operator);
                    var _ = terminal.interrupts().on(operator::stop)) {
                log.accept(new LogEntry(
                        Instant.now(), false, "Serving", "metrics and probes are on port " + server.port()));
                metrics.lookUpInstaller(lading.api());
                operator.run();
            }
        }
        return Exit.DONE;
    }

    private Settings settings() {
        Options options = rollout.addTo(release.options());
        Settings settings = CommandException.checkingUsage(() -> new Settings(
                options,
                source.options(options),
                payload,
                upstreamCa,
                Settings.Pace.DEFAULT.withUpdates(updateInterval)));
        // What is wrong inside these files is reported in the ClusterVersion, since it may be mended while it runs.
        Stream.of(
                        settings.sources().keys().stream(),
                        Stream.ofNullable(upstreamCa),
                        Stream.of(payload)
                                .filter(_ -> settings.hasLocalPayload())
                                .map(Path::of))
                .flatMap(paths -> paths)
                .filter(path -> !Files.exists(path))
                .findFirst()
                .ifPresent(path -> {
                    throw new CommandException(Exit.USAGE, path + " does not exist");
                });
        return settings;
    }
}
