package dev.lading.cli.cluster;

import static java.util.Objects.requireNonNull;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ConnectionException;
import dev.lading.applier.kube.ApiException;
import dev.lading.cli.display.Standing;
import dev.lading.cli.display.StatusLines;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.LiveArea;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Window;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", header = "Show how far a release is, what it waits for, and why.")
public final class StatusCommand implements Runnable {
    private static final long POLL_MILLIS = 1000;

    /** A release, or else why there is none to show. */
    private record Sight(@Nullable Standing standing, String trouble) {}

    private final Terminal terminal;

    @Option(
            names = {"-w", "--watch"},
            description = "Keep showing it until Ctrl-C. With -o json, a line for each change.")
    private boolean watch;

    @Mixin
    private OutputFlag output;

    @Mixin
    private InstalledFlags release;

    StatusCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        String name = release.name.name();
        try (Lading lading = release.cluster.connect(_ -> {})) {
            // Outside the watch, so that a wrong address or missing permission ends the command.
            Optional<Standing> first = Standing.read(lading, name);
            if (watch) {
                watch(lading, sight(first));
            } else if (output.json()) {
                terminal.printJson(first.orElseThrow(release::absent).toJson(Instant.now()));
            } else {
                print(new Sight(first.orElseThrow(release::absent), ""));
            }
        }
    }

    private void watch(Lading lading, Sight first) {
        AtomicReference<Sight> latest = new AtomicReference<>(first);
        Supplier<Sight> shown = () -> requireNonNull(latest.get());
        boolean live = !output.json() && terminal.window().isPresent();
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        try (var _ = terminal.interrupts().on(() -> stop.complete(true));
                var _ = live ? new LiveArea(terminal, room -> lines(shown.get(), room)) : null) {
            Sight printed = null;
            while (!stop.isDone() && terminal.outputFailure().isEmpty()) {
                if (!live && !shown.get().equals(printed)) {
                    printed = shown.get();
                    print(printed);
                }
                Executor later = CompletableFuture.delayedExecutor(
                        POLL_MILLIS, TimeUnit.MILLISECONDS, Thread::startVirtualThread);
                CompletableFuture.anyOf(stop, CompletableFuture.runAsync(() -> latest.set(look(lading)), later))
                        .join();
            }
        }
        if (live) {
            print(shown.get());
        }
    }

    private Sight look(Lading lading) {
        try {
            return sight(Standing.read(lading, release.name.name()));
        } catch (ApiException | ConnectionException e) {
            return new Sight(null, e.getMessage() + "; still trying");
        }
    }

    private Sight sight(Optional<Standing> standing) {
        return new Sight(standing.orElse(null), release.absent().getMessage() + " yet");
    }

    private void print(Sight sight) {
        if (!output.json()) {
            terminal.print(lines(sight, new Window(terminal.columns(), Integer.MAX_VALUE)));
        } else if (sight.standing() != null) {
            terminal.printJsonLine(sight.standing().toJson(Instant.now()));
        } else {
            terminal.warn("lading: " + sight.trouble());
        }
    }

    private static List<Line> lines(Sight sight, Window room) {
        return sight.standing() == null
                ? Line.EMPTY.flow(Style.YELLOW, sight.trouble(), room.columns())
                : StatusLines.of(sight.standing(), Instant.now(), room);
    }
}
