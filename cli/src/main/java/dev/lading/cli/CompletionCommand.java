package dev.lading.cli;

import dev.lading.cli.terminal.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = "Print a completion script for bash and zsh.",
        description = "Load it with: source <(lading completion)")
record CompletionCommand(Terminal terminal) implements Runnable {
    @Override
    public void run() {
        terminal.write(AutoComplete.bash("lading", Main.everyCommand(terminal)));
    }
}
