package dev.lading.applier.plan;

import dev.lading.applier.desired.Crd;
import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Marks;
import dev.lading.applier.options.Check;
import dev.lading.applier.options.Options;
import dev.lading.applier.order.Ordering;
import dev.lading.applier.order.Task;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Remembered;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Release;
import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.taskgraph.TaskGraph;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that a run will do, and what speaks against it. Its problems, notes and diffs are redacted; the trees
 * inside its changes are not, and must not be shown.
 *
 * @param changes in file order
 * @param notes what a reader should know about the plan as a whole
 * @param surveyedAt when the cluster was read, by {@link System#nanoTime}
 */
public record Plan(
        Desired desired,
        Installed installed,
        Options options,
        Attempt attempt,
        List<Change> changes,
        List<Removal> removals,
        List<Problem> problems,
        List<String> notes,
        Redactor redactor,
        long surveyedAt) {
    /** A plan that wants nothing, and only removes. */
    public static Plan removing(Installed installed, Options options, List<Removal> removals) {
        Desired nothing = Desired.nothing(
                installed.version().flatMap(ClusterVersion::desired).orElse(new Release("", "", "", List.of())));
        return new Plan(
                nothing,
                installed,
                options.toBuilder().waits(true).build(),
                new Attempt(Phase.UPGRADING, true, Set.of()),
                List.of(),
                removals,
                List.of(),
                List.of(),
                Redactor.none(),
                System.nanoTime());
    }

    public Phase phase() {
        return attempt.phase();
    }

    /** The problems that stop the run. */
    public List<Problem> refusals() {
        return problems.stream().filter(problem -> !isWaived(problem)).toList();
    }

    public boolean isWaived(Problem problem) {
        return attempt.waivers().contains(problem.check());
    }

    /** What history records: a line for each check that a waiver was needed for. */
    public String acceptedRisks() {
        Map<Check, List<Problem>> waived = problems.stream()
                .filter(this::isWaived)
                .collect(Collectors.groupingBy(Problem::check, TreeMap::new, Collectors.toList()));
        return Stream.concat(
                        // These quote an update service, and a line of its own could pass for a waiver on resuming.
                        options.acceptedRisks().stream().map(risk -> risk.replaceAll("\\R", " ")),
                        waived.entrySet().stream().map(check -> Attempt.record(check.getKey(), check.getValue())))
                .collect(Collectors.joining("\n"));
    }

    /** The settings to keep for later runs. */
    public Remembered settings() {
        return new Remembered(
                desired.namespace(),
                installed.remembered().overriddenBy(options).choices());
    }

    /** Whether the inventory cannot tell the release's past. With the history gone too, only owner marks show one. */
    public boolean lostInventory() {
        return installed.lostInventory()
                || (installed.inventory().entries().isEmpty()
                        && changes.stream()
                                .flatMap(change -> change.live().found().stream())
                                .anyMatch(live -> Marks.owner(live).equals(options.name())));
    }

    public List<Change> writes() {
        return changes.stream().filter(change -> change.action().writes()).toList();
    }

    public List<Removal> removals(Removal.Fate fate) {
        return removals.stream().filter(removal -> removal.fate() == fate).toList();
    }

    /** What this run deletes for having left the payload. Without seeing health, it deletes nothing. */
    public List<Removal> pruned() {
        return options.waits() ? removals(Removal.Fate.PRUNE) : List.of();
    }

    /** The part of {@link #pruned} that goes before anything is applied. */
    public List<Removal> prunedFirst() {
        return Attempt.abandonsUpdate(desired, installed)
                ? pruned().stream().filter(Removal::isUnprovenRule).toList()
                : List.of();
    }

    public Ordering.Setting setting() {
        Set<GroupKind> unchecked = changes.stream()
                .filter(change -> !change.unchecked().isEmpty())
                .map(change -> change.target().kind())
                .collect(Collectors.toSet());
        // An instance that the server could not check may rely on the new version or field that its CRD brings.
        Predicate<Change> reliedOn = change -> change.id().is(Kinds.CRD)
                && unchecked.contains(new Crd(change.target().tree()).kind());
        Set<ObjectId> absent = writes().stream()
                .filter(change -> change.action() == Action.CREATE || reliedOn.test(change))
                .map(Change::id)
                .collect(Collectors.toSet());
        return new Ordering.Setting(
                phase(), desired.policy(), options.waits(), absent::contains, Converters.of(changes));
    }

    public TaskGraph<Task> graph() {
        List<Removal> first = prunedFirst();
        return Ordering.of(
                changes.stream().map(Change::target).toList(),
                pruned().stream()
                        .map(removal -> removal.pruned(first.contains(removal)))
                        .toList(),
                setting());
    }

    public Plan reviewed(List<Change> checked, List<Problem> found, List<String> remarks) {
        List<Problem> all = Stream.concat(problems.stream(), found.stream())
                .map(problem -> new Problem(
                        problem.check(), problem.object(), problem.place(), redactor.redact(problem.message())))
                .sorted(Comparator.comparing(Problem::check))
                .toList();
        return new Plan(
                desired,
                installed,
                options,
                attempt,
                checked,
                removals,
                all,
                Stream.concat(notes.stream(), remarks.stream()).toList(),
                redactor,
                surveyedAt);
    }
}
