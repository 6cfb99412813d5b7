package dev.lading.cli.cluster;

import dev.lading.applier.Lading;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.PlanJson;
import dev.lading.applier.plan.Removal;
import dev.lading.cli.display.RemovalLines;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "prune",
        header = "List what upgrades left behind, and delete what you name.",
        description = "Upgrades never delete what may hold data. With no OBJECT and no --all, this only lists.",
        footer = {"", "Example:", "  lading prune PersistentVolumeClaim/shop/reports"})
public final class PruneCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "OBJECT", description = "KIND/NAMESPACE/NAME or KIND/NAME. KIND may be KIND.GROUP.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--all", description = "Delete everything that is listed, after asking.")
    private boolean all;

    @Mixin
    private OutputFlag output;

    @Mixin
    private Deleting deleting;

    PruneCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        boolean deletes = all || !names.isEmpty();
        if ((all && !names.isEmpty()) || (deletes && output.json())) {
            throw new CommandException(Exit.USAGE, "give only one of OBJECT, --all and -o json");
        }
        Options options = deleting.options();
        try (Lading lading = deleting.connect()) {
            List<Removal> left = lading.leftBehind(options).stream()
                    .filter(removal -> removal.fate() == Removal.Fate.LEAVE)
                    .toList();
            List<Removal> chosen = names.isEmpty()
                    ? left
                    : names.stream().map(name -> find(name, left)).distinct().toList();
            show(chosen, lading.casualties(chosen.stream().map(Removal::id).toList(), options), deletes);
            if (deletes && !chosen.isEmpty()) {
                if (all) {
                    deleting.confirm(lading, Text.count(chosen.size(), "object") + " and what goes with them");
                }
                deleting.run(lading, () -> lading.prune(chosen, options));
            }
        }
    }

    private void show(List<Removal> removals, Map<ObjectId, String> casualties, boolean deletes) {
        if (output.json()) {
            ObjectNode node = Json.object();
            ArrayNode list = node.putArray("leftBehind");
            removals.forEach(one ->
                    list.add(PlanJson.removal(one).put("casualties", casualties.getOrDefault(one.id(), ""))));
            terminal.printJson(node);
        } else if (removals.isEmpty()) {
            terminal.print("Nothing is left behind.");
        } else if (deletes) {
            List<Removal> doomed = removals.stream()
                    .map(one -> new Removal(one.entry(), Removal.Fate.PRUNE, one.reason(), one.uid()))
                    .toList();
            terminal.print(RemovalLines.of(doomed, casualties, terminal.columns()));
        } else {
            terminal.print(RemovalLines.of(removals, casualties, terminal.columns()));
            ObjectId first = removals.getFirst().id();
            terminal.print("Delete one with `lading prune " + first.kind() + path(first) + "`, or all with --all.");
        }
    }

    private static Removal find(String name, List<Removal> left) {
        List<Removal> found = left.stream()
                .filter(one -> Stream.of(
                                one.id().kind(),
                                one.id().kind() + "." + one.id().group())
                        .anyMatch(
                                kind -> name.endsWith(path(one.id())) && name.equalsIgnoreCase(kind + path(one.id()))))
                .toList();
        if (found.size() != 1) {
            throw new CommandException(
                    Exit.USAGE,
                    name
                            + (found.isEmpty()
                                    ? " is not among what was left behind, which `lading prune` lists"
                                    : " is in several API groups; write its kind as KIND.GROUP"));
        }
        return found.getFirst();
    }

    private static String path(ObjectId id) {
        return (id.namespace().isEmpty() ? "" : "/" + id.namespace()) + "/" + id.name();
    }
}
