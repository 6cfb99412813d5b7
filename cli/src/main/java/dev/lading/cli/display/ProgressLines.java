package dev.lading.cli.display;

import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.Component;
import dev.lading.applier.status.Level;
import dev.lading.applier.status.Progress;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Text;
import dev.lading.cli.terminal.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** A snapshot of progress as a bar, a line for each run level, and the blockers. */
final class ProgressLines {
    private static final int WIDEST_BAR = 40;
    private static final int NARROWEST_BAR = 5;

    private ProgressLines() {}

    /** The bar and every level. */
    static List<Line> overview(Progress progress, Duration elapsed, int columns) {
        List<Line> lines = new ArrayList<>(List.of(bar(progress, elapsed, columns)));
        progress.levels().forEach(level -> lines.add(level(level, progress).clipped(columns)));
        return lines;
    }

    /** What fits the room. Blockers come before levels, and levels at work before the others. */
    static List<Line> frame(Progress progress, Duration elapsed, Instant now, Window room) {
        List<Level> atWork = progress.levels().stream()
                .filter(level -> level.active() + level.failed() > 0)
                .toList();
        int rows = room.rows() - 1;
        int leastForLevels = Math.min(progress.levels().size(), rows / 3);
        List<Line> blockers = blockers(progress.blockers(), now, room.columns(), rows - leastForLevels);
        int forLevels = rows - blockers.size();

        int firstAtWork = atWork.isEmpty() ? 0 : progress.levels().indexOf(atWork.getFirst());
        List<Line> lines = new ArrayList<>(List.of(bar(progress, elapsed, room.columns())));
        progress.levels().stream()
                .sorted(Comparator.comparing((Level level) -> !atWork.contains(level))
                        .thenComparing(level -> Math.abs(progress.levels().indexOf(level) - firstAtWork)))
                .limit(forLevels)
                .sorted(Comparator.comparingInt(Level::level))
                .forEach(level -> lines.add(level(level, progress)));
        lines.addAll(blockers);
        return lines;
    }

    /** Failures first, then those with a cause, then the oldest. What does not fit the rows is counted. */
    static List<Line> blockers(List<Blocker> all, Instant now, int columns, int rows) {
        List<Blocker> ordered = all.stream()
                .sorted(Comparator.comparing((Blocker blocker) -> !blocker.failed())
                        .thenComparing(blocker -> blocker.cause().isEmpty())
                        .thenComparing(Blocker::since))
                .toList();
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < ordered.size(); i++) {
            List<Line> next = blocker(ordered.get(i), now, columns);
            boolean last = i == ordered.size() - 1;
            if (i > 0 && lines.size() + next.size() + (last ? 0 : 1) > rows) {
                lines.add(Line.of(Style.DIM, "  and " + (ordered.size() - i) + " more"));
                break;
            }
            lines.addAll(next);
        }
        return lines.stream().limit(rows).toList();
    }

    private static List<Line> blocker(Blocker blocker, Instant now, int columns) {
        Style style = blocker.failed() ? Style.RED : Style.YELLOW;
        String waited = Text.seconds(Duration.between(blocker.since(), now));
        List<Line> lines = new ArrayList<>(Line.of(style, blocker.failed() ? "  failed  " : "  waiting ")
                .flow(Style.BOLD, blocker.object().toString(), columns));
        Line indent = Line.of("    ");
        lines.addAll(indent.flow(Style.PLAIN, blocker.message(), columns));
        if (!blocker.cause().isEmpty() && !blocker.message().contains(blocker.cause())) {
            lines.addAll(indent.flow(style, "cause: " + blocker.cause(), columns));
        }
        String where = blocker.place().isEmpty() ? "" : blocker.place() + ", ";
        String holds = blocker.holdsUp() == 0 ? "" : ", holds up " + Text.count(blocker.holdsUp(), "object");
        lines.addAll(indent.flow(Style.DIM, where + "level " + blocker.level() + ", for " + waited + holds, columns));
        return lines;
    }

    private static Line bar(Progress progress, Duration elapsed, int columns) {
        Line figures = Line.of(Style.BOLD, progress.percent() + "%")
                .add("  " + progress.done() + " of " + progress.total() + "  ")
                .add(Style.DIM, Text.seconds(elapsed));
        // Room for the longest figures, so that the bar keeps its width as they grow.
        int width = Math.min(WIDEST_BAR, columns - "   100%  9999 of 9999  59m59s".length());
        if (width < NARROWEST_BAR) {
            return figures;
        }
        int filled = width * Math.clamp(progress.percent(), 0, 100) / 100;
        boolean failed = progress.blockers().stream().anyMatch(Blocker::failed);
        return Line.of("  ")
                .add(failed ? Style.RED : Style.GREEN, "█".repeat(filled))
                .add(Style.DIM, "░".repeat(width - filled))
                .add(" ")
                .add(figures);
    }

    private static Line level(Level level, Progress progress) {
        boolean done = level.done() == level.total();
        Line mark = level.failed() > 0
                ? Line.of(Style.RED, "✗")
                : done
                        ? Line.of(Style.GREEN, "✓")
                        : level.active() > 0 ? Line.of(Style.YELLOW, "▸") : Line.of(Style.DIM, "·");
        boolean begun = level.done() + level.active() + level.failed() > 0;
        int widest = progress.levels().stream()
                .mapToInt(one -> String.valueOf(one.total()).length())
                .max()
                .orElse(1);
        String names = level.components().stream()
                .filter(component -> done || component.done() < component.total())
                .map(Component::name)
                .collect(Collectors.joining(", "));
        String counts = Text.padded(level.done() + "/" + level.total(), 2 * widest + 1);
        return Line.of("  ")
                .add(mark)
                .add(
                        begun ? Style.PLAIN : Style.DIM,
                        " level " + Text.padded(String.valueOf(level.level()), 2) + "  " + counts + "  ")
                .add(begun && !done ? Style.PLAIN : Style.DIM, names);
    }
}
