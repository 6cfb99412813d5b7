package dev.lading.cli;

import dev.lading.cli.terminal.Terminal;
import picocli.CommandLine.Command;

/** The launcher records this command to build the JVM's start-up cache, so it must exit with 0, offline. */
@Command(name = "warm-up", hidden = true, header = "Build the start-up cache.")
record WarmUpCommand(Terminal terminal) implements Runnable {
    @Override
    public void run() {
        Main.run(terminal, "--help");
    }
}
