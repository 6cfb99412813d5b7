package dev.lading.cli.publish;

import dev.lading.cli.flags.SourceFlags;
import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.Json;
import dev.lading.registry.Releases;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "channel",
        header = "Print the update graph of some published releases.",
        description = "Put it on any static host, and name that in a ClusterVersion's spec.upstream.")
public final class ChannelCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(
            arity = "1..*",
            paramLabel = "REF",
            description = "HOST[:PORT]/NAME:TAG of a release with release-metadata.")
    private List<String> references;

    @Mixin
    private SourceFlags source;

    ChannelCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        terminal.printJson(Json.MAPPER.readTree(Releases.graph(references, source.options())));
    }
}
