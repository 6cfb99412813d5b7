package dev.lading.cli.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Target;
import dev.lading.applier.plan.PlanJson;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.Json;
import dev.lading.payload.read.YamlWriter;
import dev.lading.payload.select.Exclusion;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "render",
        header = "Print a payload's objects as they will be sent.",
        description =
                "Selected, converted and placed in their namespaces. This is the one command that prints Secrets.")
public final class RenderCommand implements Runnable {
    enum Format {
        yaml,
        json
    }

    private final Terminal terminal;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "yaml, or json for one List.")
    private Format format = Format.yaml;

    @Option(names = "--excluded", description = "Instead, list the manifests that are left out, each with its reason.")
    private boolean excluded;

    @Mixin
    private OfflinePayload payload;

    RenderCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (excluded) {
            printExclusions(payload.exclusions());
            return;
        }
        Desired desired = payload.desired();
        desired.warnings().forEach(warning -> terminal.warn("warning: " + warning));
        if (format == Format.json) {
            printList(desired);
        } else {
            desired.targets().forEach(this::printDocument);
        }
    }

    private void printDocument(Target target) {
        String place = target.manifest().place().toString();
        if (target.directives().delete()) {
            terminal.write(comment(place + ": " + target.id() + " is to be deleted"));
            return;
        }
        terminal.write("---\n" + comment(place + ", level " + target.level())
                + conversion(target).map(RenderCommand::comment).orElse("")
                + YamlWriter.write(target.manifest()));
    }

    private void printList(Desired desired) {
        terminal.write("{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[");
        String separator = "\n";
        for (Target target : desired.objects()) {
            conversion(target).ifPresent(note -> terminal.warn("note: " + target.id() + ": " + note));
            terminal.write(separator + Text.safe(new String(target.manifest().json(), UTF_8)));
            separator = ",\n";
        }
        terminal.write("\n]}\n");
    }

    private void printExclusions(List<Exclusion> exclusions) {
        if (format == Format.json) {
            ObjectNode node = Json.object();
            ArrayNode list = node.putArray("excluded");
            exclusions.forEach(one -> list.addObject()
                    .set("object", PlanJson.object(one.manifest().id()))
                    .put("place", one.manifest().place().toString())
                    .put("reason", one.reason()));
            terminal.printJson(node);
        } else if (exclusions.isEmpty()) {
            terminal.warn("No manifest is left out.");
        } else {
            exclusions.forEach(one -> terminal.print(
                    one.manifest().place() + ": " + one.manifest().id() + ": " + one.reason()));
        }
    }

    private static Optional<String> conversion(Target target) {
        return Optional.of(target.convertedFrom())
                .filter(from -> !from.isEmpty())
                .map(from -> "converted from " + from);
    }

    private static String comment(String text) {
        return "# " + Text.safe(text) + "\n";
    }
}
