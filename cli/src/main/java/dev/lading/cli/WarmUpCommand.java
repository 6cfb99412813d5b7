package dev.lading.cli;

import dev.lading.cli.exit.Exit;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.warmup.Rehearsal;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The launcher records this command to build the JVM's start-up cache, so it must exit with 0, offline. */
@Command(name = "warm-up", hidden = true, header = "Build the start-up cache.")
record WarmUpCommand(Terminal terminal) implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        Rehearsal.perform(Main::run, terminal);
        return Exit.DONE;
    }
}
