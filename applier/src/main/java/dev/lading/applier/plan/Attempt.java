package dev.lading.applier.plan;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.options.Check;
import dev.lading.applier.options.Options;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Phase;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a run stands in the release's history.
 *
 * @param isNew whether it opens a history entry, rather than resuming or repairing the newest
 * @param waivers those asked for now, and those that the attempt was accepted with
 */
public record Attempt(Phase phase, boolean isNew, Set<Check> waivers) {
    /** The reason of the Progressing condition after a run that applied everything and did not wait. */
    public static final String NOT_AWAITED = "NotAwaited";

    private static final String WAIVED = "Waived ";

    static Attempt of(Desired desired, Installed installed, boolean secretsChanged, Options options) {
        Optional<HistoryEntry> same = installed
                .latest()
                .filter(latest -> latest.version().equals(desired.release().version())
                        && latest.image().equals(desired.release().image()))
                .filter(latest -> !secretsChanged
                        && (installed.version().orElseThrow().versionHash().equals(desired.versionHash())
                                || (latest.completed() && isRecordedAsItIs(desired, installed.inventory()))));
        Set<Check> waivers = new HashSet<>(options.waivers());
        if (same.filter(HistoryEntry::completed).isPresent()) {
            return new Attempt(Phase.RECONCILING, false, waivers);
        }
        same.ifPresent(resumed -> Arrays.stream(Check.values())
                .filter(check ->
                        resumed.acceptedRisks().lines().anyMatch(line -> line.startsWith(WAIVED + check + ":")))
                .forEach(waivers::add));
        return new Attempt(
                isRunning(installed, same.isEmpty()) ? Phase.UPGRADING : Phase.INSTALLING, same.isEmpty(), waivers);
    }

    /** The line that history keeps for a waived check. */
    static String record(Check check, List<Problem> problems) {
        Problem first = problems.getFirst();
        String subject = first.object() == null ? "" : first.object() + ": ";
        String more = problems.size() > 1 ? " (and " + (problems.size() - 1) + " more)" : "";
        return WAIVED + check + ": " + subject
                + first.message().lines().findFirst().orElse("") + more;
    }

    /** The hash had to guess the scope of a kind that nobody served yet. The inventory has what was really written. */
    private static boolean isRecordedAsItIs(Desired desired, Inventory inventory) {
        return inventory.current().size() == desired.targets().size()
                && desired.targets().stream()
                        .allMatch(target -> inventory
                                .find(target.id())
                                .filter(entry -> !entry.is(Entry.Flag.LEFT_BEHIND) && !entry.is(Entry.Flag.PENDING))
                                .filter(entry -> entry.hash().equals(target.hash()) && entry.level() == target.level())
                                .isPresent());
    }

    /** Whether something may depend on the release already, so that it deserves the care of an upgrade. */
    private static boolean isRunning(Installed installed, boolean superseding) {
        if (installed.latest().isEmpty()) {
            return installed.inventory().current().stream().anyMatch(entry -> entry.is(Entry.Flag.SETTLED));
        }
        ClusterVersion version = installed.version().orElseThrow();
        return installed.lastCompleted().isPresent()
                || version.progress()
                        .filter(progress -> progress.phase() == Phase.UPGRADING)
                        .isPresent()
                || (superseding && wasNotAwaited(version));
    }

    /** Whether a run gives up an update. One that was only not awaited may be in use, unless the run goes back. */
    static boolean abandonsUpdate(Desired desired, Installed installed) {
        return installed.latest().filter(latest -> !latest.completed()).isPresent()
                && installed
                        .lastCompleted()
                        .filter(good -> good.version().equals(desired.release().version())
                                || !wasNotAwaited(installed.version().orElseThrow()))
                        .isPresent();
    }

    private static boolean wasNotAwaited(ClusterVersion version) {
        return version.condition("Progressing")
                .filter(found -> found.reason().equals(NOT_AWAITED))
                .isPresent();
    }
}
