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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** One apply, shown as it goes and stopped cleanly by an interrupt. */
public record Applying(Terminal terminal, ClusterAddress cluster, boolean json) {
    /** Long enough for a run that is just taking the Lease to start, and so to release it. */
    private static final long GRACE_MILLIS = 1500;

    public Outcome run(SourceFlags.Opened opened, Consumer<Event> listener) {
        CompletableFuture<Outcome> ended = new CompletableFuture<>();
        AtomicBoolean started = new AtomicBoolean();
        Consumer<Event> noteStart = event -> started.compareAndSet(false, event instanceof Event.Started);
        try (RunDisplay display = RunDisplay.on(terminal, json);
                Lading lading =
                        Lading.connect(cluster, noteStart.andThen(display).andThen(listener));
                var _ = terminal.interrupts().on(() -> {
                    lading.stop();
                    // Before its start a run only reads, perhaps from a server that does not answer.
                    CompletableFuture.delayedExecutor(GRACE_MILLIS, TimeUnit.MILLISECONDS)
                            .execute(() -> {
                                if (!started.get()) {
                                    ended.completeExceptionally(new CommandException(
                                            Exit.FAILED, "interrupted before anything was written"));
                                }
                            });
                })) {
            var _ = ended.completeAsync(
                    () -> lading.apply(opened.payload(), opened.options()),
                    Thread.ofPlatform().daemon()::start);
            return Concurrently.unchecked(ended::get);
        }
    }
}
