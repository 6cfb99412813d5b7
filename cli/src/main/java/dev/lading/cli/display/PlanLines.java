package dev.lading.cli.display;

import dev.lading.applier.fields.FieldChange;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.plan.Removal;
import dev.lading.cli.exit.Failure;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.cli.terminal.Text;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plan for people: by run level what changes, then what goes, then what speaks against it. */
public final class PlanLines {
    private static final Line DETAIL = Line.of("      ");
    private static final int VERB_WIDTH = 10;

    private final Plan plan;
    private final int columns;
    private final List<Line> lines = new ArrayList<>();

    private PlanLines(Plan plan, int columns) {
        this.plan = plan;
        this.columns = columns;
    }

    public static List<Line> of(Plan plan, int columns) {
        PlanLines page = new PlanLines(plan, columns);
        page.lines.add(Line.of(Style.BOLD, Verbs.title(plan)));
        List<Removal> first = plan.prunedFirst();
        page.section("Before anything else", RemovalLines.of(first, Map.of(), columns));
        plan.changes().stream()
                .collect(Collectors.groupingBy(change -> change.target().level(), TreeMap::new, Collectors.toList()))
                .forEach(page::level);
        page.section(
                "After everything is healthy",
                RemovalLines.of(
                        plan.pruned().stream()
                                .filter(removal -> !first.contains(removal))
                                .toList(),
                        Map.of(),
                        columns));
        page.section(
                "No longer in the release, and left in place",
                RemovalLines.of(
                        Stream.concat(
                                        plan.removals(Removal.Fate.LEAVE).stream(),
                                        plan.removals(Removal.Fate.POSTPONE).stream())
                                .toList(),
                        Map.of(),
                        columns));
        page.remarks();
        page.section(
                "Problems",
                plan.problems().stream()
                        .flatMap(problem -> page.problem(problem).stream())
                        .toList());
        page.lines.add(Line.EMPTY);
        page.verdict();
        return page.lines;
    }

    private void level(int level, List<Change> changes) {
        List<Line> body =
                changes.stream().flatMap(change -> change(change).stream()).toList();
        long unchanged = changes.stream()
                .filter(change -> change.action() == Action.UNCHANGED)
                .count();
        section("Level " + level + (unchanged == 0 ? "" : " (" + unchanged + " unchanged)"), body);
    }

    /** Nothing for an unchanged object with nothing to remark on. */
    private List<Line> change(Change change) {
        List<Line> details = new ArrayList<>();
        change.diff().forEach(field -> details.addAll(field(field)));
        change.overrides()
                .forEach((manager, fields) -> details.addAll(DETAIL.flow(
                        Style.YELLOW, "takes back from " + manager + ": " + String.join(", ", fields), columns)));
        boolean removesEdits = plan.options().removesHandEdits();
        change.handEdits()
                .forEach((manager, fields) -> details.addAll(DETAIL.flow(
                        Style.YELLOW,
                        (removesEdits ? "removes hand edits by " : "keeps hand edits (see --remove-hand-edits) by ")
                                + manager + ": " + String.join(", ", fields),
                        columns)));
        change.notes().forEach(note -> details.addAll(DETAIL.flow(Style.PLAIN, note, columns)));
        if (change.action() == Action.UNCHANGED && details.isEmpty()) {
            return List.of();
        }
        if (!change.target().convertedFrom().isEmpty()) {
            details.addAll(DETAIL.flow(
                    Style.CYAN,
                    "converted from " + change.target().convertedFrom() + " to "
                            + change.target().manifest().apiVersion(),
                    columns));
        }
        if (!change.unchecked().isEmpty()) {
            details.addAll(DETAIL.flow(Style.DIM, "unchecked: " + change.unchecked(), columns));
        }
        details.addFirst(heading(style(change.action()), change.action().toString(), change.id()));
        return details;
    }

    static Line heading(Style style, String verb, ObjectId id) {
        return Line.of("  ").add(style, Text.padded(verb, VERB_WIDTH)).add(id.toString());
    }

    private static List<Line> field(FieldChange field) {
        List<Line> diff = new ArrayList<>();
        if (field.before() != null) {
            diff.add(DETAIL.add(Style.RED, "- " + field.path() + ": " + field.before()));
        }
        if (field.after() != null) {
            diff.add(DETAIL.add(Style.GREEN, "+ " + field.path() + ": " + field.after()));
        }
        return diff;
    }

    private static Style style(Action action) {
        return switch (action) {
            case CREATE -> Style.GREEN;
            case UPDATE, REPAIR -> Style.YELLOW;
            case ADOPT -> Style.CYAN;
            case RECREATE, DELETE -> Style.RED;
            case UNCHANGED, KEEP, UNMANAGED -> Style.DIM;
        };
    }

    private void remarks() {
        List<Line> remarks = new ArrayList<>();
        plan.notes().forEach(note -> remarks.addAll(RunLines.remark("  note: ", note, columns)));
        plan.desired()
                .warnings()
                .forEach(found -> remarks.addAll(RunLines.remark("  warning: ", found.toString(), columns)));
        section("Notes", remarks);
    }

    private List<Line> problem(Problem problem) {
        Line label = plan.isWaived(problem) ? Line.of(Style.YELLOW, "  waived  ") : Line.of(Style.RED, "  refused ");
        return label.flow(Style.PLAIN, problem.toString(), columns);
    }

    private void verdict() {
        List<String> counts = new ArrayList<>();
        plan.changes().stream()
                .collect(Collectors.groupingBy(Change::action, TreeMap::new, Collectors.counting()))
                .forEach((action, count) ->
                        counts.add(count + (action.writes() ? " to " + action : " " + Verbs.done(action))));
        if (!plan.pruned().isEmpty()) {
            counts.add(plan.pruned().size() + " to prune");
        }
        if (!plan.removals(Removal.Fate.LEAVE).isEmpty()) {
            counts.add(plan.removals(Removal.Fate.LEAVE).size() + " left behind");
        }
        lines.addAll(Line.of(Style.BOLD, "Plan: ").flow(Style.PLAIN, String.join(", ", counts), columns));
        if (!plan.refusals().isEmpty()) {
            lines.addAll(Line.of(Style.RED, "Refused: ")
                    .flow(
                            Style.PLAIN,
                            Text.count(plan.refusals().size(), "problem") + ". To accept the risk, add "
                                    + Failure.waiversFor(plan.refusals()),
                            columns));
        }
    }

    private void section(String title, List<Line> body) {
        if (!body.isEmpty()) {
            lines.add(Line.EMPTY);
            lines.add(Line.of(Style.BOLD, title));
            lines.addAll(body);
        }
    }
}
