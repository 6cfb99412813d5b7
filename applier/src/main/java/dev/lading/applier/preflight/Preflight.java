package dev.lading.applier.preflight;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reviews a plan. */
public final class Preflight {
    public enum Depth {
        /** What an apply needs. */
        CHECK,
        /** Also the field diffs and consequences that a person wants to read. */
        PREVIEW
    }

    private Preflight() {}

    public static Plan review(Cluster cluster, Plan draft, Depth depth) {
        try {
            return check(cluster, draft, depth);
        } catch (ApiException e) {
            // A dry run's error may quote the Secret that was sent.
            throw e.withMessage(draft.redactor().redact(e.message()));
        }
    }

    private static Plan check(Cluster cluster, Plan draft, Depth depth) {
        Supplier<List<Problem>> permissions = Concurrently.start(() -> Permissions.check(cluster, draft));
        Supplier<List<Problem>> gates = Concurrently.start(() -> UpgradeGates.check(cluster, draft));
        DryRun dryRun =
                new DryRun(cluster, draft, depth, () -> !permissions.get().isEmpty());
        List<Reviewed> reviewed = largestFirst(
                draft.writes(),
                change -> CrdSafety.check(cluster, draft, change).then(dryRun::check));

        Map<ObjectId, Change> checked =
                reviewed.stream().collect(Collectors.toMap(one -> one.change().id(), Reviewed::change));
        List<Change> changes = draft.changes().stream()
                .map(change -> checked.getOrDefault(change.id(), change))
                .toList();
        // Only the dry run shows what must be recreated, and that takes one more permission.
        boolean recreates = changes.stream().anyMatch(change -> change.action() == Action.RECREATE);
        List<Problem> problems = new ArrayList<>(
                recreates
                        ? Permissions.check(cluster, draft.reviewed(changes, List.of(), List.of()))
                        : permissions.get());
        problems.addAll(gates.get());
        problems.addAll(VersionRules.check(draft));
        problems.addAll(OwnershipRules.check(draft));
        reviewed.stream()
                .flatMap(one -> one.problems().stream())
                .sorted(Comparator.comparing(Problem::place))
                .forEach(problems::add);
        return draft.reviewed(changes, problems, VersionRules.notes(draft));
    }

    private static List<Reviewed> largestFirst(List<Change> changes, Function<Change, Reviewed> review) {
        return Concurrently.map(
                changes.stream()
                        .sorted(Comparator.comparingInt(
                                change -> -change.target().size()))
                        .toList(),
                review);
    }
}
