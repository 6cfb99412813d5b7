package dev.lading.cli.ui;

import dev.lading.applier.options.Options;
import dev.lading.cli.flags.ClusterFlags;
import dev.lading.cli.flags.ReleaseFlags;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import dev.lading.registry.Loaded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ui",
        header = "Show progress, blockers, history and updates in a browser.",
        description = "Serves one page on loopback, with your own credentials, until Ctrl-C. Its link works once.",
        footer = {"", "Examples:", "  lading ui", "  lading ui ./release    # also shows what applying it would do"})
public final class UiCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "PAYLOAD", description = SourceFlags.PAYLOAD)
    private @Nullable String payload;

    @Mixin
    private ClusterFlags cluster;

    @Option(names = "--port", paramLabel = "PORT", description = "On 127.0.0.1. Default: any free one.")
    private int port;

    @Option(names = "--no-open", description = "Only print the link.")
    private boolean noOpen;

    @Mixin
    private ReleaseFlags release;

    @Mixin
    private SourceFlags source;

    UiCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Options options = release.options();
        try (UiServer server =
                UiServer.start(cluster.address(), options, payload == null ? null : reader(payload, options), port)) {
            terminal.print(server.url());
            terminal.warn("That link works once. Press Ctrl-C to stop.");
            if (!noOpen) {
                server.openInBrowser(terminal);
            }
            terminal.interrupts().await();
        }
    }

    /** Read once now, so that a bad payload ends the command, and anew for each plan, so that edits show. */
    private Supplier<Loaded> reader(String location, Options options) {
        Loaded first = source.open(location, options).payload().get();
        return Files.isRegularFile(Path.of(location)) || Files.isDirectory(Path.of(location))
                ? () -> source.open(location, options).payload().get()
                : () -> first;
    }
}
