package dev.lading.applier.preflight;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.SemVer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Which versions may follow which. They compare with the last completed release, so a stuck update blocks neither its
 * own fix nor the way back.
 */
final class VersionRules {
    /** A move between two ordered versions. */
    record Step(SemVer from, SemVer to) {
        boolean raisesMinor() {
            return to.major() > from.major() || (to.major() == from.major() && to.minor() > from.minor());
        }

        boolean skipsMinor() {
            return to.major() == from.major()
                    ? to.minor() > from.minor() + 1
                    : to.major() > from.major() + 1 || (to.major() > from.major() && to.minor() > 0);
        }
    }

    private VersionRules() {}

    /** Empty for a first install, for an attempt that was accepted before, and for versions that have no order. */
    static Optional<Step> step(Plan plan) {
        return from(plan)
                .flatMap(VersionRules::ordered)
                .flatMap(from -> ordered(plan.desired().release().version()).map(to -> new Step(from, to)));
    }

    /** Whether the newest attempt has taken the cluster into this minor version already. */
    static boolean isUnderWay(Plan plan, SemVer version) {
        return plan.installed()
                .latest()
                .flatMap(latest -> ordered(latest.version()))
                .filter(begun -> begun.major() == version.major() && begun.minor() == version.minor())
                .isPresent();
    }

    static List<Problem> check(Plan plan) {
        return step(plan).map(step -> check(step, plan.desired().previous())).orElse(List.of());
    }

    static List<Problem> check(Step step, List<String> previous) {
        List<Problem> problems = new ArrayList<>();
        int direction = step.to().compareTo(step.from());
        boolean listed = previous.stream()
                .flatMap(version -> ordered(version).stream())
                .anyMatch(version -> version.compareTo(step.from()) == 0);
        if (direction < 0) {
            problems.add(Problem.of(
                    Check.DOWNGRADE, step.to() + " is below " + step.from() + ", the last completed version"));
        }
        if (step.skipsMinor() && !listed) {
            problems.add(Problem.of(
                    Check.SKIPPED_MINOR, "going from " + step.from() + " to " + step.to() + " skips a minor version"));
        }
        if (direction > 0 && !previous.isEmpty() && !listed) {
            problems.add(Problem.of(
                    Check.UPGRADE_PATH,
                    step.to() + " can be reached from " + String.join(", ", previous) + ", but the cluster is at "
                            + step.from()));
        }
        return problems;
    }

    static List<String> notes(Plan plan) {
        return from(plan)
                .filter(_ -> step(plan).isEmpty())
                .map(from -> List.of("version rules are skipped, because " + from + " and "
                        + plan.desired().release().version()
                        + " have no order; give --release-version or a release-metadata file"))
                .orElse(List.of());
    }

    private static Optional<String> from(Plan plan) {
        return plan.installed()
                .lastCompleted()
                .filter(_ -> plan.attempt().isNew())
                .map(HistoryEntry::version);
    }

    /** People write {@code v1.2.3} and {@code 1.2} as often as {@code 1.2.3}. */
    private static Optional<SemVer> ordered(String version) {
        return Desired.isDerived(version)
                ? Optional.empty()
                : SemVer.parse(version.replaceFirst("^v", "").replaceFirst("^\\d+\\.\\d+$", "$0.0"));
    }
}
