package dev.lading.cli.cluster;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.cli.display.RunDisplay;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One apply, shown as it goes and stopped from any thread. */
public final class Applying {
    /** Long enough for a run that is just taking the Lease to start, and so to release it. */
    private static final long GRACE_MILLIS = 1500;

    private final Terminal terminal;
    private final ClusterAddress cluster;
    private final boolean json;
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private final CompletableFuture<Outcome> ended = new CompletableFuture<>();
    private volatile boolean started;

    public Applying(Terminal terminal, ClusterAddress cluster, boolean json) {
        this.terminal = terminal;
        this.cluster = cluster;
        this.json = json;
    }

    public Outcome run(SourceFlags.Opened opened, Consumer<Event> listener) {
        Consumer<Event> noteStart = event -> {
            if (event instanceof Event.Started) {
                started = true;
            }
        };
        try (RunDisplay display = RunDisplay.on(terminal, json);
                Lading lading =
                        Lading.connect(cluster, noteStart.andThen(display).andThen(listener))) {
            var _ = stopped.thenRun(lading::stop);
            var _ = ended.completeAsync(
                    () -> lading.apply(opened.payload(), opened.options()),
                    Thread.ofPlatform().daemon()::start);
            return Concurrently.unchecked(ended::get);
        }
    }

    /** The run records how far it got, and releases the Lease. */
    public void stop() {
        stopped.complete(true);
        // Before its start a run only reads, perhaps from a server that does not answer.
        CompletableFuture.delayedExecutor(GRACE_MILLIS, TimeUnit.MILLISECONDS).execute(() -> {
            if (!started) {
                abandon(new CommandException(Exit.FAILED, "interrupted before anything was written"));
            }
        });
    }

    /** Makes {@link #run} throw this at once, without waiting for the cluster. */
    public void abandon(RuntimeException why) {
        stopped.complete(true);
        ended.completeExceptionally(why);
    }
}
