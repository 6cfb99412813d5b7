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
        Course.Step leader = new Course.Step("A leader frozen past its Lease", Rivals::freezeLeader);
        int each = runs * 3 / 10;
        return Stream.of(
                        Course.series("leader", each, _ -> leader),
                        Course.series("frozen", each, _ -> frozen),
                        Course.series("race", runs - 2 * each, _ -> race))
                .flatMap(List::stream)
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

    /** The same between two operators, where the successor must repair the late writes unasked. */
    private static void freezeLeader(Run run) {
        Release release = run.release();
        Freezer freezer = new Freezer(run);
        Actor sleeper = freezer.freezeAtAWrite(
                run.operate(release.proxy().url(), run.edition().asDraft()));
        Actor successor = run.operate(release.stage().sandbox().serverUrl(), run.edition());
        successor.awaitWhileAlive("the update", () -> release.hasCompleted(run.edition()));
        freezer.thaw();
        sleeper.awaitWhileAlive("it to stand by", () -> sleeper.output().contains("standing by"));
        sleeper.awaitWhileAlive(
                "a late write", () -> !Fencing.lateWrites(run.requests()).isEmpty());
        run.stop(sleeper);
        run.struck("late writes", Fencing.lateWrites(run.requests()).size());
        successor.awaitWhileAlive("the repair", run::hasConverged);
        run.stop(successor);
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
