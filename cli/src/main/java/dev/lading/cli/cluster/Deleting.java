package dev.lading.cli.cluster;

import dev.lading.applier.Lading;
import dev.lading.applier.options.Options;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.status.Blocker;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.TimingFlags;
import dev.lading.cli.terminal.Terminal;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code prune} and {@code uninstall} share: their flags, the question, and the account of what went. */
final class Deleting {
    private final Terminal terminal;
    private final Set<String> told = new HashSet<>();

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Mixin
    InstalledFlags release;

    @Mixin
    private TimingFlags timing;

    Deleting(Terminal terminal) {
        this.terminal = terminal;
    }

    Options options() {
        return timing.addTo(release.name.options());
    }

    Lading connect() {
        return release.cluster.connect(event -> {
            switch (event) {
                case Event.Pruned(var object) -> terminal.print("deleted " + object);
                case Event.Notice(var message) -> terminal.warn("note: " + message);
                case Event.Progressed(var progress) ->
                    progress.blockers().stream()
                            .map(Blocker::describe)
                            .filter(told::add)
                            .forEach(blocker -> terminal.print("waiting for " + blocker));
                default -> {}
            }
        });
    }

    /** Names the context, since the list above the question looks the same on any cluster. */
    void confirm(Lading lading, String what) {
        if (!yes && !terminal.confirm("In " + lading.context() + ", delete " + what + "?")) {
            throw new CommandException(Exit.USAGE, "nothing was deleted. Answer yes at a terminal, or add --yes");
        }
    }

    /** Returns only when everything is gone. */
    Outcome run(Lading lading, Supplier<Outcome> deletion) {
        try (var _ = terminal.interrupts().on(lading::stop)) {
            Outcome outcome = deletion.get();
            if (!outcome.succeeded()) {
                throw new CommandException(Exit.FAILED, outcome.message() + ". Run the same command to go on");
            }
            return outcome;
        }
    }
}
