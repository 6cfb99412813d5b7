package dev.lading.cli.display;

import dev.lading.applier.plan.Removal;
import dev.lading.cli.terminal.Line;
import dev.lading.cli.terminal.Style;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Objects that have left a release, each with what becomes of it. */
public final class RemovalLines {
    private static final Line DETAIL = Line.of("      ");

    private RemovalLines() {}

    /** {@code casualties} says what else would go with an object. */
    public static List<Line> of(List<Removal> removals, Map<ObjectId, String> casualties, int columns) {
        List<Line> lines = new ArrayList<>();
        for (Removal removal : removals) {
            lines.add(
                    switch (removal.fate()) {
                        case PRUNE -> PlanLines.heading(Style.RED, "prune", removal.id());
                        case LEAVE -> PlanLines.heading(Style.CYAN, "leave", removal.id());
                        case FORGET -> PlanLines.heading(Style.DIM, "forget", removal.id());
                        case POSTPONE -> PlanLines.heading(Style.YELLOW, "postpone", removal.id());
                    });
            if (removal.fate() != Removal.Fate.PRUNE) {
                lines.addAll(DETAIL.flow(Style.DIM, removal.reason(), columns));
            }
            Optional.ofNullable(casualties.get(removal.id()))
                    .ifPresent(clause -> lines.addAll(DETAIL.flow(Style.YELLOW, clause, columns)));
        }
        return lines;
    }
}
