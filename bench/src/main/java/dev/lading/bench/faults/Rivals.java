package dev.lading.bench.faults;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Two processes that want the same release. */
final class Rivals {
    private static final int LONGEST_HEAD_START_MILLIS = 1500;

    private Rivals() {}

    static List<Course> courses(int runs) {
        Course.Step race = new Course.Step("Two writers at once", Rivals::race);
        Course.Step frozen = new Course.Step("A writer frozen past its Lease", Rivals::freeze);
        return Stream.concat(
                        Course.series("race", runs / 2, _ -> race).stream(),
                        Course.series("frozen", runs - runs / 2, _ -> frozen).stream())
                .toList();
    }

    /** Half of the races have no head start, so that both plan and only one can take the Lease. */
    private static void race(Run run) {
        Actor first = run.applyDirectly();
        Patience.pause(Duration.ofMillis(
                Math.max(0, run.random().nextInt(-LONGEST_HEAD_START_MILLIS, LONGEST_HEAD_START_MILLIS))));
        Actor second = run.applyDirectly();
        Actor winner = first.exitCode() == 0 ? first : second;
        Actor other = winner.equals(first) ? second : first;
        run.expectSuccess(winner);
        if (other.exitCode() != 0) {
            run.expect(other, Set.of(1, 3), "another writer");
        }
        run.struck(other.exitCode() == 0 ? "one after the other" : "one gave way", 1);
    }

    /** The frozen one applies a draft, so its late writes do damage, which the successor's next run repairs. */
    private static void freeze(Run run) {
        Freezer freezer = new Freezer(run);
        Actor sleeper = freezer.freezeAtAWrite(run.apply(run.edition().asDraft()));
        run.expectSuccess(run.applyDirectly());
        freezer.thaw();
        run.expect(sleeper, Set.of(1), "another writer");
        run.struck("late writes", Fencing.lateWrites(run.requests()).size());
        run.expectSuccess(run.applyDirectly());
    }
}
