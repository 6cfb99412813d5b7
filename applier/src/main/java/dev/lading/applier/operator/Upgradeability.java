package dev.lading.applier.operator;

import dev.lading.applier.operator.records.ClusterWatcher;
import dev.lading.applier.operator.runtime.BackgroundTask;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.preflight.UpgradeGates;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.ObjectId;
import dev.lading.payload.SemVer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The Upgradeable condition: what the gates would say if the next minor version were asked for now. */
final class Upgradeability {
    private static final int POLLS_PER_RENEWAL = 6;
    private static final SemVer UNORDERED = new SemVer(0, 0, 0, List.of(), "");

    private record Inputs(String version, boolean updating, Set<ObjectId> unmanaged, List<String> objections) {}

    private final OperatorContext context;
    private final ClusterWatcher watcher;
    private @Nullable Inputs inputs;
    private @Nullable BackgroundTask<OptionalCondition> task;
    private @Nullable OptionalCondition condition;

    Upgradeability(OperatorContext context, ClusterWatcher watcher) {
        this.context = context;
        this.watcher = watcher;
    }

    /** The latest verdict; empty before the first. Acknowledgements are not watched, so it is renewed now and then. */
    Optional<OptionalCondition> of(ClusterVersion version, Inventory inventory) {
        Optional<HistoryEntry> latest = version.history().stream().findFirst();
        Inputs now = new Inputs(
                latest.map(HistoryEntry::version).orElse(""),
                latest.filter(entry -> !entry.completed()).isPresent(),
                version.unmanaged(),
                watcher.objections());
        if (task != null && task.state() == Future.State.SUCCESS && now.equals(inputs)) {
            condition = task.resultNow();
        }
        if (task == null
                || !now.equals(inputs)
                || task.started()
                        .plus(context.settings().pace().poll().multipliedBy(POLLS_PER_RENEWAL))
                        .isBefore(Instant.now())) {
            Optional.ofNullable(task).ifPresent(old -> old.cancel(true));
            inputs = now;
            task = BackgroundTask.start(context.wakeup(), () -> judge(now, new Installed(inventory, version)));
        }
        return Optional.ofNullable(condition);
    }

    private OptionalCondition judge(Inputs now, Installed installed) {
        List<Problem> problems = UpgradeGates.against(
                context.lading().cluster(context.settings().options()),
                installed,
                SemVer.parse(now.version()).orElse(UNORDERED));
        List<String> lines =
                new ArrayList<>(problems.stream().map(Problem::message).toList());
        List<String> reasons = new ArrayList<>();
        if (now.updating()) {
            reasons.add("UpdateInProgress");
            lines.addFirst("An update to " + now.version() + " is in progress");
        }
        int overrides = now.unmanaged().isEmpty() ? 0 : 1;
        if (overrides > 0) {
            reasons.add("ClusterVersionOverridesSet");
        }
        if (problems.stream()
                        .filter(problem -> problem.check() == Check.UPGRADEABLE)
                        .count()
                > overrides) {
            reasons.add("ClusterOperatorsNotUpgradeable");
        }
        if (problems.stream().anyMatch(problem -> problem.check() == Check.ADMIN_ACK)) {
            reasons.add("AdminAckRequired");
        }
        return new OptionalCondition(
                "Upgradeable", Condition.FALSE, reasons.size() == 1 ? reasons.getFirst() : "MultipleReasons", lines);
    }
}
