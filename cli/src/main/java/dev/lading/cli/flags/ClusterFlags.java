package dev.lading.cli.flags;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.rollout.Event;
import dev.lading.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster, as in kubectl. */
public final class ClusterFlags {
    private final Terminal terminal;

    @Option(names = "--kubeconfig", paramLabel = "FILE", description = "Default: KUBECONFIG, or ~/.kube/config.")
    private @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "Default: the kubeconfig's current context.")
    private @Nullable String context;

    public ClusterFlags(Terminal terminal) {
        this.terminal = terminal;
    }

    public ClusterAddress address() {
        return new ClusterAddress(kubeconfig, context, terminal.environment());
    }

    public Lading connect(Consumer<Event> listener) {
        return Lading.connect(address(), listener);
    }
}
