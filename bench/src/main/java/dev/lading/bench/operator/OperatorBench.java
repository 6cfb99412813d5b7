package dev.lading.bench.operator;

import dev.lading.bench.CommonOptions;
import dev.lading.payload.Durations;
import dev.lading.sandbox.SandboxException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of the operator's benchmarks. */
@Command(
        name = "bench/run operator",
        description = "Measures `lading run` on a fresh server for each scenario, and prints Markdown.",
        showDefaultValues = true)
public final class OperatorBench implements Callable<Integer> {
    enum Scenario {
        REPAIR,
        TAKEOVER,
        REST,
        FOOTPRINT
    }

    @Parameters(paramLabel = "SCENARIO", description = "repair, takeover, rest or footprint. None means all.")
    List<Scenario> scenarios = List.of();

    @Option(names = "--objects", description = "The size of the release, except in footprint.")
    int objects = 1000;

    @Option(names = "--edits", description = "Edits and deletions in repair.")
    int edits = 200;

    @Option(names = "--rounds", description = "Takeovers after each signal.")
    int rounds = 5;

    @Option(names = "--rest", defaultValue = "10m", description = "How long nothing changes, in rest and footprint.")
    Duration rest = Duration.ZERO;

    @Option(names = "--drift", defaultValue = "20m", description = "How long footprint goes on with drift.")
    Duration drift = Duration.ZERO;

    @Option(names = "--drift-every", defaultValue = "10s", description = "The time between two edits in footprint.")
    Duration driftEvery = Duration.ZERO;

    @Option(
            names = "--payloads",
            defaultValue = "${sys:lading.root}/../shared/payloads",
            description = "The real payloads.")
    Path payloads = Path.of("");

    @Option(names = "--payload", description = "The one among them that footprint holds.")
    String payload = "openshift-4.22.0";

    @Mixin
    CommonOptions common = new CommonOptions();

    private OperatorBench() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new OperatorBench())
                .registerConverter(Duration.class, Durations::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (objects < 1 || edits < 1 || rounds < 1) {
            System.err.println("FAILED: --objects, --edits and --rounds must be at least 1");
            return 1;
        }
        System.out.println("| Operator | Measured |\n|---|---|");
        try {
            for (Scenario scenario : scenarios.isEmpty() ? List.of(Scenario.values()) : scenarios) {
                try (Stage stage = new Stage(common.launcher(), scenario == Scenario.FOOTPRINT)) {
                    switch (scenario) {
                        case REPAIR -> Latencies.repair(stage, objects, edits);
                        case TAKEOVER -> Latencies.takeover(stage, objects, rounds);
                        case REST -> Rest.measure(stage, objects, rest);
                        case FOOTPRINT -> {
                            Footprint footprint = new Footprint(stage, payloads.resolve(payload), driftEvery);
                            footprint.rest(rest);
                            footprint.drift(drift);
                            footprint.loseTheLease();
                        }
                    }
                }
            }
            return 0;
        } catch (IllegalStateException | SandboxException | IOException e) {
            System.err.println("FAILED: " + e.getMessage());
            return 1;
        }
    }
}
