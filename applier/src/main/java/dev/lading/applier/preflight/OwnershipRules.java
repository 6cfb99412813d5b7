package dev.lading.applier.preflight;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.JobRuns;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.state.Entry;
import dev.lading.payload.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Guards against taking or dropping what the user did not mean to, and against running a Job twice. */
final class OwnershipRules {
    private OwnershipRules() {}

    static List<Problem> check(Plan plan) {
        List<Problem> problems = new ArrayList<>();
        differentProduct(plan).ifPresent(problems::add);
        boolean inventoryLost = plan.lostInventory();
        for (Change change : plan.writes()) {
            change.live()
                    .found()
                    .filter(live -> !Meta.terminating(live))
                    .map(Marks::owner)
                    .filter(owner ->
                            !owner.isEmpty() && !owner.equals(plan.options().name()))
                    .ifPresent(owner -> problems.add(
                            Problem.of(Check.FOREIGN_OWNER, change.target(), "it belongs to the release " + owner)));
            JobRuns.doubt(change, plan.installed().inventory(), inventoryLost)
                    .ifPresent(doubt -> problems.add(Problem.of(Check.JOB_OUTCOME, change.target(), doubt)));
        }
        return problems;
    }

    /** What a stuck update added does not count, or it could block the way back. */
    private static Optional<Problem> differentProduct(Plan plan) {
        List<Entry> current = plan.installed().inventory().current();
        List<Entry> settled =
                current.stream().filter(entry -> entry.is(Entry.Flag.SETTLED)).toList();
        List<Entry> installed = settled.isEmpty() ? current : settled;
        Set<ObjectId> named = plan.desired().targets().stream().map(Target::id).collect(Collectors.toSet());
        long dropped =
                installed.stream().filter(entry -> !named.contains(entry.id())).count();
        return dropped * 2 <= installed.size()
                ? Optional.empty()
                : Optional.of(
                        Problem.of(
                                Check.DIFFERENT_PRODUCT,
                                "the payload drops " + dropped + " of the " + installed.size()
                                        + " objects of the release "
                                        + plan.options().name()
                                        + ". If it is another product, give it a release of its own with --name; if it is half copied, complete it"));
    }
}
