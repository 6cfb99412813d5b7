package dev.lading.cli.cluster;

import dev.lading.applier.Lading;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.PlanJson;
import dev.lading.cli.display.PlanLines;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "plan",
        header = "Show what apply would change, and what speaks against it.",
        description = "It writes nothing, masks Secrets, and exits with 3 where apply would be refused.")
public final class PlanCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private RunFlags run;

    PlanCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        SourceFlags.Opened opened = run.open();
        try (Lading lading = run.cluster.connect(_ -> {})) {
            Plan plan = lading.plan(opened.payload(), opened.options());
            if (run.output.json()) {
                terminal.printJson(PlanJson.of(plan));
            } else {
                terminal.print(PlanLines.of(plan, terminal.columns()));
            }
            return plan.refusals().isEmpty() ? Exit.DONE : Exit.REFUSED;
        }
    }
}
