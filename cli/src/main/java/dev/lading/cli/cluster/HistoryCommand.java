package dev.lading.cli.cluster;

import dev.lading.applier.Lading;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.cli.display.StatusLines;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.Json;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "history", header = "List a release's versions, newest first, with their waivers.")
public final class HistoryCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private OutputFlag output;

    @Mixin
    private InstalledFlags release;

    HistoryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        String name = release.name.name();
        try (Lading lading = release.cluster.connect(_ -> {})) {
            ClusterVersion version = lading.status(name).orElseThrow(release::absent);
            if (output.json()) {
                ObjectNode node = Json.object().put("name", name);
                node.putArray("history").addAll(Json.items(version.tree(), "/status/history"));
                terminal.printJson(node);
            } else {
                terminal.print(StatusLines.history(version.history(), Instant.now()));
            }
        }
    }
}
