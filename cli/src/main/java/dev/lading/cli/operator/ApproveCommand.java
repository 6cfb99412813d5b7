package dev.lading.cli.operator;

import dev.lading.applier.updates.PendingStep;
import dev.lading.applier.updates.Requests;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "approve",
        header = "Release the one step that awaits approval.",
        description = "The approval holds for that image's digest only. `lading upgrade` shows the step and its plan.")
public final class ApproveCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "0..1",
            paramLabel = "STEP",
            description = "The version or image that you mean; any other pending step is refused.")
    private @Nullable String meant;

    @Mixin
    private RequestFlags target;

    ApproveCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return target.with(requests -> {
            PendingStep step = Requests.pending(requests.read())
                    .orElseThrow(() -> new CommandException(
                            Exit.REFUSED,
                            "no update awaits approval; `lading upgrade` shows where the release stands"));
            requests.approve(meant == null || meant.equals(step.version()) ? step.image() : meant);
            terminal.print("Approved " + step.version() + " (" + step.image() + "): " + step.summary());
            target.warnUnlessOperated(requests);
        });
    }
}
