package dev.lading.cli.flags;

import dev.lading.applier.options.Check;
import dev.lading.applier.options.Options;
import dev.lading.cli.exit.CommandException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a run treats the cluster. */
public final class RolloutFlags {
    static final class CheckNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Check.values()).map(Check::toString).iterator();
        }
    }

    @Mixin
    private TimingFlags timing;

    @Option(
            names = "--waive",
            paramLabel = "CHECK",
            split = ",",
            completionCandidates = CheckNames.class,
            description = "Go on despite a check, and record that in history: ${COMPLETION-CANDIDATES}.")
    private List<String> waivers = new ArrayList<>();

    @Option(names = "--no-wait", description = "Do not wait for readiness, and prune nothing. History stays Partial.")
    private boolean noWait;

    @Option(
            names = "--adopt-from",
            paramLabel = "MANAGER",
            split = ",",
            description = "A field manager to take objects over from, beside kubectl and Helm.")
    private List<String> oldManagers = new ArrayList<>();

    @Option(
            names = "--remove-hand-edits",
            description = "Remove fields that were added with kubectl edit and the like.")
    private boolean removeHandEdits;

    public Options addTo(Options options) {
        return CommandException.checkingUsage(() -> timing.addTo(options).toBuilder()
                .waive(waivers.stream().map(Check::named).toList())
                .waits(!noWait)
                .adoptFrom(oldManagers)
                .removesHandEdits(removeHandEdits)
                .build());
    }
}
