package dev.lading.applier.operator;

import dev.lading.applier.kube.Api;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.records.ClusterWatcher;
import dev.lading.applier.operator.records.InventoryGuard;
import dev.lading.applier.operator.records.SpecSelection;
import dev.lading.applier.operator.runtime.BackgroundTask;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.updates.Channel;
import dev.lading.applier.updates.Goal;
import dev.lading.applier.updates.NextStep;
import dev.lading.applier.updates.UpgradeAnnotations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The leader's loop, for as long as it holds the Lease. Each turn reads the ClusterVersion afresh, moves the release
 * along and reports. All that is slow runs in the background, so a turn is short. Only the loop's thread uses it.
 */
final class LeaderLoop implements AutoCloseable {
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(6);

    private final OperatorContext context;
    private final ClusterVersionGuard versionGuard;
    private final InventoryGuard inventory;
    private final Channel channel;
    private final StartingPayload starting;
    private final ReleaseController controller;
    private final StatusPublisher publisher;

    LeaderLoop(OperatorContext context, WriterLease lease, ClusterWatcher watcher) {
        Api guarded = context.api().guardedBy(lease::check);
        Settings settings = context.settings();
        this.context = context;
        this.versionGuard = new ClusterVersionGuard(guarded, context.release(), context.reporter(), watcher);
        this.inventory = new InventoryGuard(context, guarded);
        this.channel = new Channel(settings.upstreamCa(), settings.pace().updates(), retrieved -> {
            retrieved.ifPresent(at -> context.reporter().emit(new OperatorEvent.UpdatesRetrieved(at)));
            context.wakeup().signal();
        });
        this.starting = new StartingPayload(settings);
        this.controller = new ReleaseController(context, lease, versionGuard, inventory);
        this.publisher = new StatusPublisher(context, versionGuard, channel, new Upgradeability(context, watcher));
    }

    void turn() {
        controller.concludeRollout();
        ClusterVersion version = versionGuard.read(controller.isRolling());
        boolean exists = !version.equals(ClusterVersionGuard.NONE);
        if (!exists && context.settings().payload().isEmpty()) {
            versionGuard.create();
            context.reporter().log(false, "Waiting", "no release is installed; ask for one with `lading upgrade`");
            context.wakeup().signal();
            return;
        }
        channel.follow(version);
        NextStep nextStep = nextStep(version);
        controller.reconcile(version, next(version, nextStep), held(version));
        if (exists) {
            publisher.publish(version, nextStep, controller, inventory.inventory());
            new UpgradeAnnotations(version)
                    .cleanupPatch()
                    .ifPresent(patch -> versionGuard.patchIfUnchanged(version, patch));
        } else if (controller.next().flatMap(Candidate::refusal).isPresent() && versionGuard.isServed()) {
            // A refused first payload needs a place to say why. The CRDs are left for it to bring, if it has them.
            versionGuard.create();
            context.wakeup().signal();
        }
        if (!controller.isRolling()) {
            inventory.saveAndVerify(context.wakeup());
        }
    }

    boolean isBusy() {
        return controller.isBusy();
    }

    /** Records what there is to record, if the server answers in time. */
    @Override
    public void close() {
        channel.close();
        inventory.close();
        controller.stop(SHUTDOWN_GRACE);
        BackgroundTask<Boolean> saving = BackgroundTask.start(context.wakeup(), () -> {
            inventory.save();
            return true;
        });
        saving.awaitEnd(SHUTDOWN_GRACE.dividedBy(3));
        saving.cancel(true);
    }

    private NextStep nextStep(ClusterVersion version) {
        NextStep nextStep = NextStep.of(version, channel.graph());
        if (nextStep instanceof NextStep.NoPath(var wanted, var _)) {
            Optional<HistoryEntry> earlier = version.history().stream()
                    .filter(entry -> entry.version().equals(wanted))
                    .findFirst();
            if (earlier.filter(entry -> entry.image().isEmpty()).isPresent()) {
                return new NextStep.MoveTo(NextStep.finalGoal(version, wanted, "", List.of()));
            }
            // As in OpenShift, a bare version that the release has left behind is valid and does nothing.
            return earlier.isPresent() || !channel.current() ? new NextStep.Stay() : nextStep;
        }
        // Until the channel has answered, a request would seem to have no steps before it.
        return nextStep instanceof NextStep.MoveTo && !channel.hasAnswer() ? new NextStep.Stay() : nextStep;
    }

    private Candidate.@Nullable Inputs next(ClusterVersion version, NextStep nextStep) {
        if (nextStep instanceof NextStep.MoveTo(var goal)) {
            return inputs(GoalPreparation.Purpose.REQUEST, goal, version);
        }
        if (!(nextStep instanceof NextStep.NotRequested)) {
            return null;
        }
        return starting.goal(version)
                .map(goal -> {
                    starting.stamp();
                    return inputs(
                            starting.changedSinceStart()
                                    ? GoalPreparation.Purpose.RELOAD
                                    : GoalPreparation.Purpose.START,
                            goal,
                            version);
                })
                .orElse(null);
    }

    private Candidate.@Nullable Inputs held(ClusterVersion version) {
        return version.desired()
                .map(release -> inputs(GoalPreparation.Purpose.HOLD, NextStep.accepted(version, release), version))
                .orElse(null);
    }

    private Candidate.Inputs inputs(GoalPreparation.Purpose purpose, Goal goal, ClusterVersion version) {
        return new Candidate.Inputs(
                purpose,
                goal,
                SpecSelection.of(version),
                goal.image().isEmpty() ? starting.stamp() : 0,
                version.paused(),
                goal.needsApproval() ? new UpgradeAnnotations(version).approved() : "");
    }
}
