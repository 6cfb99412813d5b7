package dev.lading.cli.operator;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.Choice;
import dev.lading.applier.updates.Pause;
import dev.lading.applier.updates.Requests;
import dev.lading.applier.updates.UpgradeAnnotations;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Table;
import dev.lading.payload.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What {@code lading upgrade} says of a ClusterVersion. */
final class UpdateReport {
    private UpdateReport() {}

    static List<Line> lines(ClusterVersion version) {
        List<String> facts = new ArrayList<>();
        facts.add(
                version.condition(Condition.PROGRESSING).map(Condition::message).orElse("No release is installed yet"));
        facts.add(channel(version));
        facts.add(intent(version));
        for (Condition condition : version.conditions()) {
            boolean bad = switch (condition.type()) {
                case Condition.RELEASE_ACCEPTED, Condition.RETRIEVED_UPDATES, "Upgradeable" -> !condition.isTrue();
                case "Invalid", Pause.CONDITION -> condition.isTrue();
                default -> false;
            };
            if (bad) {
                (condition.type() + "=" + condition.status() + ": " + condition.message())
                        .lines()
                        .forEach(facts::add);
            }
        }
        Requests.pending(version).ifPresent(step -> facts.add(step.message() + ". `lading approve` releases it."));
        List<Line> lines = new ArrayList<>(facts.stream().map(Line::of).toList());
        lines.add(Line.EMPTY);
        List<Choice> choices = Requests.choices(version);
        if (choices.isEmpty()) {
            lines.add(Line.of("No updates are on offer."));
            return lines;
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of("VERSION", "RECOMMENDED", "NOTES")));
        for (Choice choice : choices) {
            String notes = choice.via().isEmpty()
                    ? String.join("; ", choice.risks())
                    : "via " + String.join(", ", choice.via());
            rows.add(List.of(choice.version(), choice.recommended() ? "yes" : "no", notes));
        }
        lines.addAll(Table.of(rows));
        return lines;
    }

    static List<Line> confirmation(ClusterVersion version, boolean ofChannel, boolean ofIntent) {
        return Stream.concat(
                        Stream.of(channel(version)).filter(_ -> ofChannel),
                        Stream.of(intent(version)).filter(_ -> ofIntent))
                .map(Line::of)
                .toList();
    }

    static ObjectNode json(ClusterVersion version) {
        ObjectNode report = Json.object()
                .put("version", version.desired().map(Release::version).orElse(""))
                .put("channel", version.channel())
                .put("follow", new UpgradeAnnotations(version).follow().toString());
        report.set("requested", Json.MAPPER.valueToTree(version.desiredUpdate().orElse(null)));
        report.set("pending", Json.MAPPER.valueToTree(Requests.pending(version).orElse(null)));
        return report.set("choices", Json.MAPPER.valueToTree(Requests.choices(version)));
    }

    /** The upstream is left out, since its address may hold a password. */
    private static String channel(ClusterVersion version) {
        return "Channel: " + (version.channel().isEmpty() ? "none" : version.channel());
    }

    private static String intent(ClusterVersion version) {
        return version.desiredUpdate()
                .map(request -> "Requested: " + (request.version() + " " + request.image()).strip())
                .orElseGet(() -> switch (new UpgradeAnnotations(version).follow()) {
                    case OFF -> "Nothing is requested, so the release stays where it is.";
                    case MANUAL -> "Following the channel; each step awaits `lading approve`.";
                    case AUTOMATIC -> "Following the channel automatically.";
                });
    }
}
