package dev.lading.bench;

import dev.lading.sandbox.SandboxException;
import dev.lading.sandbox.controlplane.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command line. */
@Command(
        name = "bench/run",
        description = "Times Lading beside kubectl and Helm, on a fresh server for every run, and prints Markdown.",
        showDefaultValues = true)
public final class Bench implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO", description = "Names, or globs such as '*-1000'. None means all.")
    List<String> patterns = List.of();

    @Option(names = "--rounds", description = "Runs of each program in each scenario.")
    int rounds = 3;

    @Option(names = "--only", split = ",", paramLabel = "PROGRAM", description = "The programs that take part.")
    List<String> only = List.of(Lading.NAME, Kubectl.NAME, Helm.NAME);

    @Option(
            names = "--payloads",
            defaultValue = "${sys:lading.root}/../shared/payloads",
            description = "The real payloads.")
    Path payloads;

    @Mixin
    CommonOptions common = new CommonOptions();

    @Option(names = "--apply-flag", paramLabel = "FLAG", description = "One more flag for Lading's apply and plan.")
    List<String> applyFlags = List.of();

    @Option(names = "--list", description = "Names the scenarios.")
    boolean list;

    private Bench() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        try {
            List<Scenario> scenarios = Scenarios.matching(patterns);
            if (list) {
                scenarios.forEach(scenario -> System.out.println(scenario.name()));
            } else if (rounds < 1
                    || !List.of(Lading.NAME, Kubectl.NAME, Helm.NAME).containsAll(only)) {
                throw new BenchFailure("--rounds must be at least 1, and --only takes lading, kubectl and helm");
            } else {
                run(scenarios);
            }
            return 0;
        } catch (BenchFailure | SandboxException | IOException e) {
            System.err.println("FAILED: " + e.getMessage());
            return 1;
        }
    }

    private void run(List<Scenario> scenarios) throws IOException, InterruptedException {
        Results results = new Results();
        try (Workspace scratch = Workspace.temporary()) {
            Lading lading = new Lading(common.launcher(), scratch.file("cache"), applyFlags);
            lading.warmUp(new Shell(scratch.directory()));
            Releases releases = new Releases(payloads, scratch.directory(), lading);
            for (Scenario scenario : scenarios) {
                List<String> order = new ArrayList<>(scenario.contestants());
                order.retainAll(only);
                for (int round = 0; round < rounds; round++) {
                    for (String name : order) {
                        Trial trial = new Trial(scenario, contestant(name, lading), lading, releases);
                        results.add(scenario.name(), name, announce(trial));
                    }
                    Collections.rotate(order, 1);
                }
            }
        } finally {
            // What was measured before a failure is still true.
            System.out.print(new Report(scenarios, results).markdown());
        }
    }

    private static Sample announce(Trial trial) throws IOException, InterruptedException {
        System.err.print(trial.scenario().name() + ", " + trial.contestant().name() + ": ");
        try {
            Sample sample = trial.run();
            System.err.printf(Locale.ROOT, "%.2f s%n", sample.usage().seconds());
            return sample;
        } catch (BenchFailure e) {
            System.err.println("failed");
            throw new BenchFailure(
                    trial.contestant().name() + " in " + trial.scenario().name() + ": " + e.getMessage());
        }
    }

    private static Contestant contestant(String name, Lading lading) {
        return switch (name) {
            case Kubectl.NAME -> new Kubectl();
            case Helm.NAME -> new Helm();
            default -> lading;
        };
    }
}
