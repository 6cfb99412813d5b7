package dev.lading.cli.offline;

import dev.lading.applier.desired.Desired;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "validate",
        header = "Find a payload's mistakes, without a cluster.",
        description = "Errors are what cannot work, and exit with 2. Warnings are what is doubtful, and exit with 0.")
public final class ValidateCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private OutputFlag output;

    @Mixin
    private OfflinePayload payload;

    ValidateCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try {
            Desired desired = payload.desired();
            report(desired.warnings(), desired);
            return Exit.DONE;
        } catch (PayloadException e) {
            report(e.findings(), null);
            return Exit.USAGE;
        }
    }

    private void report(List<Finding> findings, @Nullable Desired valid) {
        if (output.json()) {
            terminal.printJson(json(findings, valid));
            return;
        }
        // Errors come last, where the eye lands.
        terminal.print(findings.stream()
                .sorted(Comparator.comparing(Finding::blocks))
                .map(finding -> (finding.blocks() ? Line.of(Style.RED, "error: ") : Line.of(Style.YELLOW, "warning: "))
                        .add(finding.toString())
                        .add(Style.DIM, " [" + finding.rule() + "]"))
                .toList());
        long errors = findings.stream().filter(Finding::blocks).count();
        String warnings = Text.count(findings.size() - errors, "warning");
        terminal.print(
                valid == null
                        ? Line.of(Style.RED, "Not valid").add(": " + Text.count(errors, "error") + ", " + warnings)
                        : Line.of(Style.GREEN, "Valid")
                                .add(": " + valid.release().version() + ", "
                                        + Text.count(valid.objects().size(), "object") + ", " + warnings));
    }

    private static ObjectNode json(List<Finding> findings, @Nullable Desired valid) {
        ObjectNode node = Json.object().put("valid", valid != null);
        if (valid != null) {
            node.put("version", valid.release().version())
                    .put("objects", valid.objects().size());
        }
        ArrayNode list = node.putArray("findings");
        findings.forEach(finding -> list.addObject()
                .put("severity", finding.severity().name().toLowerCase(Locale.ROOT))
                .put("rule", finding.rule())
                .put("file", finding.place().file())
                .put("line", finding.place().line())
                .put("objectLine", finding.objectLine())
                .put("field", finding.field())
                .put("message", finding.message())
                .put("fix", finding.fix()));
        return node;
    }
}
