package dev.lading.cli.cluster;

import dev.lading.applier.rollout.Outcome;
import dev.lading.cli.display.EventJson;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.exit.Failure;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

    @Mixin
    private RunFlags run;

    @Option(
            names = "--metrics-address",
            paramLabel = "HOST:PORT",
            description = "Serve Prometheus metrics during the run.")
    private @Nullable String metricsAddress;

    ApplyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Outcome outcome;
        try {
            SourceFlags.Opened opened = run.open();
            Applying applying = new Applying(terminal, run.cluster.address(), run.output.json());
            try (var _ = terminal.interrupts().on(applying::stop);
                    ServedMetrics metrics =
                            metricsAddress == null ? null : new ServedMetrics(metricsAddress, terminal)) {
                outcome = applying.run(opened, metrics == null ? _ -> {} : metrics);
            }
        } catch (RuntimeException e) {
            if (run.output.json()) {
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
