package dev.lading.cli.operator;

import dev.lading.applier.Lading;
import dev.lading.applier.updates.Requests;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.ClusterFlags;
import dev.lading.cli.flags.NameFlag;
import dev.lading.cli.terminal.Terminal;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;

/** Which release's operator is asked. */
final class RequestFlags {
    private final Terminal terminal;

    @Mixin
    private ClusterFlags cluster;

    @Mixin
    private NameFlag name;

    RequestFlags(Terminal terminal) {
        this.terminal = terminal;
    }

    int with(Consumer<Requests> command) {
        String release = name.name();
        try (Lading lading = cluster.connect(_ -> {})) {
            command.accept(new Requests(lading, release));
        }
        return Exit.DONE;
    }

    /** A request stays in the ClusterVersion, so it is no mistake to make one while the operator is down. */
    boolean warnUnlessOperated(Requests requests) {
        boolean operated = requests.operated();
        if (!operated) {
            terminal.warn("No operator manages the release " + name.name()
                    + " now. This takes effect when `lading run` does.");
        }
        return operated;
    }
}
