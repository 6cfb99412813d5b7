package dev.lading.cli.display;

import dev.lading.applier.plan.Attempt;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Table;
import dev.lading.cli.terminal.Text;
import dev.lading.cli.terminal.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A release's status for people. */
public final class StatusLines {
    private static final Line INDENT = Line.of("  ");

    /** With fewer, there is no room for a blocker. */
    private static final int FEWEST_PROGRESS_ROWS = 7;

    private StatusLines() {}

    public static List<Line> of(Standing standing, Instant now, Window room) {
        ClusterVersion version = standing.version();
        List<Line> lines = new ArrayList<>(List.of(headline(standing, now)));
        List<Line> remarks = remarks(standing, room.columns());
        Window rest = new Window(room.columns(), Math.max(FEWEST_PROGRESS_ROWS, room.rows() - 1 - remarks.size()));
        version.progress()
                .filter(progress ->
                        standing.unfinished() || !progress.blockers().isEmpty())
                .ifPresent(
                        progress -> ProgressLines.frame(progress, Duration.between(progress.started(), now), now, rest)
                                .forEach(lines::add));
        lines.addAll(remarks);
        return lines;
    }

    public static List<Line> history(List<HistoryEntry> history, Instant now) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("VERSION", "STATE", "STARTED", "TOOK", "VERIFIED")));
        for (HistoryEntry entry : history) {
            String took = Text.seconds(
                    Duration.between(entry.started(), Objects.requireNonNullElse(entry.completion(), now)));
            rows.add(List.of(
                    entry.version(),
                    entry.completed() ? "Completed" : "Partial",
                    entry.started().toString(),
                    entry.completion() == null ? took + " so far" : took,
                    entry.verified() ? "yes" : "no"));
        }
        List<Line> table = Table.of(rows);
        List<Line> lines = new ArrayList<>(List.of(table.getFirst()));
        for (int i = 0; i < history.size(); i++) {
            lines.add(table.get(i + 1));
            history.get(i).acceptedRisks().lines().forEach(risk -> lines.add(INDENT.add(Style.YELLOW, risk)));
        }
        return lines;
    }

    private static Line headline(Standing standing, Instant now) {
        ClusterVersion version = standing.version();
        Style style = switch (standing.state()) {
            case "Completed" -> Style.GREEN;
            case "Failing" -> Style.RED;
            default -> Style.YELLOW;
        };
        String detail = version.lastCompleted()
                .map(last -> standing.unfinished()
                        ? ", from " + last.version()
                        : ", " + Text.seconds(Duration.between(Objects.requireNonNullElse(last.completion(), now), now))
                                + " ago")
                .orElse("");
        return Line.of(Style.BOLD, "ClusterVersion " + version.name())
                .add(": ")
                .add(style, standing.state())
                .add(" " + standing.target() + detail);
    }

    private static List<Line> remarks(Standing standing, int columns) {
        ClusterVersion version = standing.version();
        List<Line> lines = new ArrayList<>();
        for (Condition condition : version.conditions()) {
            if (isNews(condition, standing)) {
                condition
                        .message()
                        .lines()
                        .forEach(text -> lines.addAll(RunLines.remark(
                                "  " + condition.type() + "=" + condition.status() + ": ", text, columns)));
            }
        }
        if (version.paused()) {
            lines.addAll(INDENT.flow(Style.YELLOW, "Paused, until `lading resume`.", columns));
        }
        if (standing.abandoned()) {
            lines.addAll(INDENT.flow(
                    Style.YELLOW,
                    "No writer holds the Lease, so this is the last that was recorded. Run `lading apply` again, or start the operator, to resume.",
                    columns));
        }
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Writer", Objects.requireNonNullElse(standing.writer(), ""));
        facts.put("Channel", version.channel());
        facts.put("Updates", String.join(", ", standing.availableUpdates()));
        facts.put("Updates with known risks", String.join(", ", standing.conditionalUpdates()));
        facts.values().removeIf(String::isEmpty);
        facts.forEach(
                (name, value) -> lines.addAll(INDENT.add(Style.DIM, name + ": ").flow(Style.PLAIN, value, columns)));
        return lines;
    }

    /** Whether it says something that is wrong, and that the progress above it does not. */
    private static boolean isNews(Condition condition, Standing standing) {
        return switch (condition.type()) {
            case Condition.AVAILABLE, "ExtraCapabilities" -> false;
            case Condition.PROGRESSING ->
                standing.unfinished()
                        && (standing.version().progress().isEmpty()
                                || condition.reason().equals(Attempt.NOT_AWAITED));
            case Condition.FAILING, Condition.WAITING ->
                condition.isTrue() && standing.blockers().isEmpty();
            case Condition.RETRIEVED_UPDATES ->
                !condition.isTrue() && !standing.version().upstream().isEmpty();
            case Condition.RELEASE_ACCEPTED, "Upgradeable" -> !condition.isTrue();
            default -> condition.isTrue();
        };
    }
}
