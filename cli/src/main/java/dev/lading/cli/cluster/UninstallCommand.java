package dev.lading.cli.cluster;

import dev.lading.applier.Lading;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Outcome;
import dev.lading.cli.display.RemovalLines;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "uninstall",
        header = "Remove a release, except what may hold data.",
        description = "Shows what it will do, and asks. What it leaves is for `lading prune`.")
public final class UninstallCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private Deleting deleting;

    UninstallCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Options options = deleting.options();
        try (Lading lading = deleting.connect()) {
            List<Removal> removals = lading.planUninstall(options).stream()
                    .sorted(Comparator.comparing(Removal::fate))
                    .toList();
            if (removals.isEmpty() && lading.status(options.name()).isEmpty()) {
                throw deleting.release.absent();
            }
            terminal.print(RemovalLines.of(removals, Map.of(), terminal.columns()));
            long going = removals.stream()
                    .filter(removal -> removal.fate() == Removal.Fate.PRUNE)
                    .count();
            deleting.confirm(lading, Text.count(going, "object") + " and the ClusterVersion " + options.name());
            Outcome outcome = deleting.run(lading, () -> lading.uninstall(options));
            int left = outcome.leftBehind().size();
            terminal.print(Line.of(Style.GREEN, "Uninstalled")
                    .add(" " + options.name() + ": " + outcome.pruned().size() + " deleted"
                            + (left == 0
                                    ? ""
                                    : ", " + left + " left for `lading prune --name " + options.name() + "`")));
        }
    }
}
