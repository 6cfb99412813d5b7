package dev.lading.cli.cluster;

import dev.lading.applier.rollout.Outcome;
import dev.lading.cli.display.EventJson;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.exit.Failure;
import dev.lading.cli.flags.ClusterFlags;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.flags.ReleaseFlags;
import dev.lading.cli.flags.RolloutFlags;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        header = "Install, upgrade, resume or repair, whichever the cluster needs.",
        description = {
            "Checks everything first, then goes run level by run level, each healthy before the next.",
            "It never prompts. After a failure or Ctrl-C, run it again to resume."
        },
        footer = {"", "Examples:", "  lading apply ./release", "  kustomize build . | lading apply - --name shop"})
public final class ApplyCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "PAYLOAD", description = SourceFlags.PAYLOAD)
    private String payload;

    @Mixin
    private ClusterFlags cluster;

    @Mixin
    private OutputFlag output;

    @Mixin
    private RolloutFlags rollout;

    @Option(
            names = "--metrics-address",
            paramLabel = "HOST:PORT",
            description = "Serve Prometheus metrics during the run.")
    private @Nullable String metricsAddress;

    @Mixin
    private ReleaseFlags release;

    @Mixin
    private SourceFlags source;

    ApplyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Outcome outcome;
        try {
            SourceFlags.Opened opened = source.open(payload, rollout.addTo(release.options()));
            try (ServedMetrics metrics = metricsAddress == null ? null : new ServedMetrics(metricsAddress, terminal)) {
                outcome = new Applying(terminal, cluster.address(), output.json())
                        .run(opened, metrics == null ? _ -> {} : metrics);
            }
        } catch (RuntimeException e) {
            if (output.json()) {
                terminal.printJsonLine(EventJson.error(Failure.of(e)));
            }
            throw e;
        }
        if (outcome.succeeded()) {
            return Exit.DONE;
        }
        terminal.warn(
                outcome.result() == Outcome.Result.INTERRUPTED
                        ? "lading: interrupted. Run the same command to resume."
                        : "lading: " + outcome.message()
                                + ". Run the same command to resume, or apply a corrected payload.");
        return Exit.FAILED;
    }
}
