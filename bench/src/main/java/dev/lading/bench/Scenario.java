package dev.lading.bench;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * One row of the benchmark.
 *
 * @param payload the payload's name; empty if the action takes none
 * @param installed the payload that is applied first, untimed; empty for a fresh server
 * @param keepsParsedFiles whether Lading keeps the files that it parsed for that first apply
 */
record Scenario(
        String name,
        Action action,
        String payload,
        String installed,
        boolean keepsParsedFiles,
        Duration roundTrip,
        List<String> contestants,
        List<Target> targets) {

    static Scenario of(String name, Action action, String payload, Target... targets) {
        return new Scenario(name, action, payload, "", false, Duration.ZERO, List.of(Lading.NAME), List.of(targets));
    }

    Scenario over(String first) {
        return new Scenario(name, action, payload, first, false, roundTrip, contestants, targets);
    }

    /** The same payload again, from the machine that applied it. */
    Scenario again() {
        return new Scenario(name, action, payload, payload, true, roundTrip, contestants, targets);
    }

    Scenario at(Duration distance) {
        return new Scenario(name, action, payload, installed, keepsParsedFiles, distance, contestants, targets);
    }

    Scenario beside(String... peers) {
        List<String> all = Stream.concat(contestants.stream(), Stream.of(peers)).toList();
        return new Scenario(name, action, payload, installed, keepsParsedFiles, roundTrip, all, targets);
    }
}
