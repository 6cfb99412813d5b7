package dev.lading.applier.preflight;

import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Problem;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A change as a check leaves it, and what the check found. */
record Reviewed(Change change, List<Problem> problems) {
    static Reviewed passed(Change change) {
        return new Reviewed(change, List.of());
    }

    static Reviewed refused(Change change, Check check, String message) {
        return new Reviewed(change, List.of(Problem.of(check, change.target(), message)));
    }

    Reviewed then(Function<Change, Reviewed> check) {
        Reviewed next = check.apply(change);
        return new Reviewed(
                next.change,
                Stream.concat(problems.stream(), next.problems.stream()).toList());
    }
}
