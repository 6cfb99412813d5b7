package dev.lading.cli.display;

import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.status.Progress;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.Finding;
import dev.lading.taskgraph.Timed;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a run says for good: its opening, its remarks and its closing summary. */
final class RunLines {
    private static final int LISTED = 10;
    private static final int WARNINGS = 3;
    private static final int SLOWEST = 3;
    private static final Duration SLOW = Duration.ofMillis(500);
    private static final Line INDENT = Line.of("  ");

    private RunLines() {}

    /** Nothing for an event that only moves progress on. */
    static List<Line> lasting(Event event, int columns) {
        return switch (event) {
            case Event.Started(var plan) -> opening(plan, columns);
            case Event.Notice(var message) -> remark("note: ", message, columns);
            case Event.StatusWriteFailed(var message) ->
                remark("warning: ", "status not recorded: " + message, columns);
            case Event.Applied applied ->
                applied.overrode().entrySet().stream()
                        .map(taken -> applied.object() + ": took back from " + taken.getKey() + ": "
                                + String.join(", ", taken.getValue()))
                        .flatMap(text -> remark("note: ", text, columns).stream())
                        .toList();
            default -> List.of();
        };
    }

    static List<Line> closing(Outcome outcome, int columns) {
        List<Line> lines = new ArrayList<>();
        if (!outcome.succeeded()) {
            int rows = columns == Integer.MAX_VALUE ? Integer.MAX_VALUE : 6 * LISTED;
            lines.addAll(ProgressLines.blockers(outcome.progress().blockers(), Instant.now(), columns, rows));
        }
        lines.add(verdict(outcome));
        if (!outcome.succeeded()
                && (outcome.progress().blockers().isEmpty() || outcome.reason().equals("LeaseLost"))) {
            lines.addAll(INDENT.flow(Style.PLAIN, outcome.message(), columns));
        }
        details(outcome).forEach(detail -> lines.addAll(INDENT.flow(Style.PLAIN, detail, columns)));
        slowest(outcome).ifPresent(chain -> lines.addAll(INDENT.flow(Style.DIM, chain, columns)));
        return lines;
    }

    static List<Line> remark(String label, String text, int columns) {
        return Line.of(Style.YELLOW, label).flow(Style.PLAIN, text, columns);
    }

    private static List<Line> opening(Plan plan, int columns) {
        List<Line> lines = new ArrayList<>(List.of(Line.of(Style.BOLD, Verbs.title(plan))
                .add(": " + Text.count(plan.desired().objects().size(), "object") + ", "
                        + plan.writes().size() + " to write")));
        plan.notes().forEach(note -> lines.addAll(remark("note: ", note, columns)));
        plan.problems().forEach(waived -> lines.addAll(remark("waived: ", waived.toString(), columns)));
        List<Finding> warnings = plan.desired().warnings();
        warnings.stream()
                .limit(WARNINGS)
                .forEach(found -> lines.addAll(remark("warning: ", found.toString(), columns)));
        if (warnings.size() > WARNINGS) {
            lines.addAll(remark(
                    "warning: ",
                    "and " + (warnings.size() - WARNINGS) + " more, which `lading validate` lists",
                    columns));
        }
        return lines;
    }

    private static Line verdict(Outcome outcome) {
        Progress progress = outcome.progress();
        String took = Text.duration(outcome.took());
        String where = progress.levels().stream()
                .filter(level -> level.done() < level.total())
                .min(Comparator.comparing(level -> level.failed() == 0))
                .map(level -> " at level " + level.level())
                .orElse("");
        String stopped = " " + progress.version() + where + " after " + took + ", with " + progress.done() + " of "
                + progress.total() + " done";
        return switch (outcome.result()) {
            case COMPLETED -> Line.of(Style.GREEN, "Completed").add(" " + progress.version() + " in " + took);
            case APPLIED ->
                Line.of(Style.GREEN, "Applied").add(" " + progress.version() + " in " + took + ", without waiting");
            case FAILED -> Line.of(Style.RED, "Failed").add(stopped);
            case TIMED_OUT -> Line.of(Style.RED, "Timed out").add(stopped);
            case INTERRUPTED -> Line.of(Style.YELLOW, "Interrupted").add(stopped);
        };
    }

    private static List<String> details(Outcome outcome) {
        List<String> details = new ArrayList<>();
        List<String> counts = new ArrayList<>();
        outcome.actions().forEach((action, count) -> counts.add(count + " " + Verbs.done(action)));
        if (!outcome.pruned().isEmpty()) {
            counts.add(outcome.pruned().size() + " pruned");
        }
        if (!counts.isEmpty()) {
            details.add(String.join(", ", counts)
                    + (outcome.withoutHealthRule() == 0
                            ? ""
                            : "; " + outcome.withoutHealthRule() + " with no health to check"));
        }
        List<Removal> left = outcome.leftBehind();
        if (!left.isEmpty()) {
            details.add("left behind, for `lading prune`: "
                    + left.stream()
                            .limit(LISTED)
                            .map(removal -> removal.id().toString())
                            .collect(Collectors.joining(", "))
                    + (left.size() > LISTED ? " and " + (left.size() - LISTED) + " more" : ""));
        }
        return details;
    }

    /** The longest links of the chain that decided the run's time, in their order. */
    private static Optional<String> slowest(Outcome outcome) {
        List<Timed<Task>> chain = outcome.slowestChain();
        List<String> links = chain.stream()
                .filter(link -> link.took().compareTo(SLOW) >= 0)
                .sorted(Comparator.comparing(Timed<Task>::took).reversed())
                .limit(SLOWEST)
                .sorted(Comparator.comparingInt(chain::indexOf))
                .map(link -> (link.task() instanceof Task.Await about
                                ? about.id().toString()
                                : link.task().label()) + " " + Text.duration(link.took()))
                .toList();
        return links.isEmpty() || !outcome.succeeded()
                ? Optional.empty()
                : Optional.of("slowest chain: " + String.join(" → ", links));
    }
}
