package dev.lading.cli.operator;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.updates.Pause;
import dev.lading.cli.terminal.Terminal;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "resume", header = "End a pause, and show what the operator will put back.")
public final class ResumeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--dry-run", description = "Only show it, and stay paused.")
    private boolean dryRun;

    @Mixin
    private RequestFlags target;

    ResumeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        return target.with(requests -> {
            ClusterVersion version = requests.read();
            if (!version.paused()) {
                terminal.print("The release is not paused.");
                return;
            }
            List<String> waiting = Pause.waiting(version);
            terminal.print(
                    waiting.isEmpty() ? "The operator has seen nothing to put back." : "The operator will take up:");
            waiting.forEach(line -> terminal.print("  " + line));
            if (!dryRun) {
                requests.resume();
                terminal.print("Resumed.");
            }
            target.warnUnlessOperated(requests);
        });
    }
}
