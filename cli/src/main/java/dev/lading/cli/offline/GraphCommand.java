package dev.lading.cli.offline;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Target;
import dev.lading.applier.order.Ordering;
import dev.lading.applier.order.Task;
import dev.lading.applier.status.Phase;
import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.TaskGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "graph",
        header = "Print the order of a rollout, with the reason for each edge.",
        footer = {"", "Example:", "  lading graph ./release -o dot | dot -Tsvg > order.svg"})
public final class GraphCommand implements Runnable {
    private final Terminal terminal;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "mermaid or dot.")
    private Notation notation = Notation.mermaid;

    @Option(names = "--upgrade", description = "The order of an upgrade, instead of a first install.")
    private boolean upgrade;

    @Mixin
    private OfflinePayload payload;

    GraphCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Desired desired = payload.desired();
        var setting = new Ordering.Setting(
                upgrade ? Phase.UPGRADING : Phase.INSTALLING, desired.policy(), true, _ -> !upgrade);
        TaskGraph<Task> graph = Ordering.of(desired.targets(), List.of(), setting);

        Map<ObjectId, Integer> levels = desired.targets().stream().collect(Collectors.toMap(Target::id, Target::level));
        Map<Task, String> ids = new HashMap<>();
        Map<Integer, List<String>> nodesByLevel = new TreeMap<>();
        List<String> lines = new ArrayList<>(List.of(notation.opening));
        for (Task task : graph.tasks()) {
            ids.put(task, "t" + ids.size());
            String node = notation.node.formatted(ids.get(task), notation.quote(task.label()));
            Integer level = task instanceof Task.OnObject about ? levels.get(about.id()) : null;
            (level == null ? lines : nodesByLevel.computeIfAbsent(level, _ -> new ArrayList<>())).add(node);
        }
        nodesByLevel.forEach((level, nodes) -> {
            lines.add(notation.level.formatted(level));
            nodes.forEach(node -> lines.add("  " + node));
            lines.add(notation.levelEnd);
        });
        graph.edges()
                .forEach(edge -> lines.add(notation.edge.formatted(
                        ids.get(edge.before()), ids.get(edge.after()), notation.quote(edge.reason()))));
        terminal.write(String.join("\n", lines) + "\n" + notation.closing);
    }
}
