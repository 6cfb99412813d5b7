package dev.lading.bench.faults;

import dev.lading.bench.faults.Invariant.Violation;
import dev.lading.sandbox.SandboxException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One release's way through the editions, with a scenario at each. The seed and the name decide its faults, so it can
 * be repeated alone.
 */
record Course(String name, List<Step> steps) {
    /** A step whose row is empty only prepares the next. */
    record Step(String row, Consumer<Run> scenario) {
        static final Step UNDISTURBED = new Step("", run -> run.expectSuccess(run.applyDirectly()));
    }

    record Result(
            String course, String row, Edition edition, Map<String, Integer> strikes, List<Violation> violations) {}

    /** Deals {@code runs} steps out to courses named {@code stem-1} and so on. */
    static List<Course> series(String stem, int runs, IntFunction<Step> stepAtEdition) {
        return IntStream.range(0, Math.ceilDiv(runs, Edition.COUNT))
                .mapToObj(index -> new Course(
                        stem + "-" + (index + 1),
                        IntStream.range(0, Math.min(Edition.COUNT, runs - index * Edition.COUNT))
                                .mapToObj(stepAtEdition)
                                .toList()))
                .toList();
    }

    /** Stops at the first run with a violation, since the next would start from the wrong place. */
    void follow(Stage stage, List<Reference> references, long seed, Consumer<Result> results) throws IOException {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() ^ name.hashCode());
        try (Release release = stage.newRelease()) {
            for (int number = 0; number < steps.size(); number++) {
                Edition edition = new Edition(number, false);
                Result result =
                        take(steps.get(number), new Run(release, edition, references.get(number), random.split()));
                results.accept(result);
                if (!result.violations().isEmpty()) {
                    return;
                }
                if (number == 0) {
                    release.addUsersObjects(edition);
                }
            }
        }
    }

    private Result take(Step step, Run run) {
        List<Violation> violations;
        try (run) {
            step.scenario().accept(run);
            violations = run.judge();
        } catch (IllegalStateException | CompletionException | UncheckedIOException | SandboxException e) {
            violations = List.of(Invariant.ENDING.brokenBy(String.valueOf(e.getMessage())));
        }
        return new Result(name, step.row(), run.edition(), run.strikes(), violations);
    }
}
