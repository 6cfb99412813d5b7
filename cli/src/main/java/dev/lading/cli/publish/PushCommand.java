package dev.lading.cli.publish;

import dev.lading.cli.flags.RegistryFlags;
import dev.lading.cli.terminal.Terminal;
import dev.lading.registry.Releases;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "push",
        header = "Publish a directory as a release image.",
        description = "Prints the image's name with its digest. The same content always gets the same digest.")
public final class PushCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "DIR", description = "The payload.")
    private Path directory;

    @Parameters(index = "1", paramLabel = "REF", description = "HOST[:PORT]/NAME:TAG")
    private String reference;

    @Mixin
    private RegistryFlags registry;

    PushCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        terminal.print(Releases.push(directory, reference, registry.options()).image());
    }
}
