package dev.lading.cli.operator;

import dev.lading.applier.kube.Backoff;
import dev.lading.applier.updates.Pause;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.terminal.Terminal;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "pause",
        header = "Stop the operator's writes, for a hotfix or in mid-upgrade.",
        description = "It returns once the operator has stopped writing. The pause outlasts restarts.")
public final class PauseCommand implements Callable<Integer> {
    private static final Duration CONFIRMATION = Duration.ofSeconds(30);

    private final Terminal terminal;

    @Mixin
    private RequestFlags target;

    PauseCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return target.with(requests -> {
            requests.pause();
            if (target.warnUnlessOperated(requests)
                    && !Backoff.until(CONFIRMATION, () -> Pause.confirmed(requests.read()))) {
                throw new CommandException(
                        Exit.FAILED, "the pause is stored, but the operator has not confirmed it, and may still write");
            }
            terminal.print("Paused. `lading resume` puts back whatever is changed meanwhile.");
        });
    }
}
