package dev.lading.applier.operator;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.records.SpecValidation;
import dev.lading.applier.operator.repair.DriftRepair;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Release;
import dev.lading.applier.status.Transitions;
import dev.lading.applier.updates.Channel;
import dev.lading.applier.updates.NextStep;
import dev.lading.applier.updates.Pause;
import dev.lading.applier.updates.PendingStep;
import dev.lading.applier.updates.Requests;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes the part of the status that no rollout does, and only when it has changed. */
final class StatusPublisher {
    private final OperatorContext context;
    private final ClusterVersionGuard versionGuard;
    private final Channel channel;
    private final Upgradeability upgradeability;
    private List<OperatorEvent.Fight> fights = List.of();
    private Redactor redactor = Redactor.none();

    StatusPublisher(
            OperatorContext context, ClusterVersionGuard versionGuard, Channel channel, Upgradeability upgradeability) {
        this.context = context;
        this.versionGuard = versionGuard;
        this.channel = channel;
        this.upgradeability = upgradeability;
    }

    void publish(ClusterVersion version, NextStep nextStep, ReleaseController controller, Inventory inventory) {
        Optional<DriftRepair> driftRepair = controller.driftRepair();
        redactor = controller.redactor().orElse(redactor);
        Optional<CompletedStatus> completed = driftRepair
                .filter(found -> found.held().completed())
                .filter(DriftRepair::hasCheckedAll)
                .map(found -> CompletedStatus.of(
                        found, version, context.settings().pace().grace(), context.wakeup()));
        OptionalCondition invalid = invalid(version, nextStep);
        List<OptionalCondition> conditions = new ArrayList<>(List.of(invalid, contested(driftRepair)));
        paused(version, controller).ifPresent(conditions::add);
        pending(version, controller).ifPresent(conditions::add);
        upgradeability
                .of(version, inventory)
                .map(condition -> new OptionalCondition(
                        condition.type(),
                        condition.status(),
                        condition.reason(),
                        condition.lines().stream().map(redactor::redact).toList()))
                .ifPresent(conditions::add);
        Instant now = Instant.now();
        try {
            versionGuard.update(current -> {
                ClusterVersion next =
                        completed.map(found -> found.writeTo(current, now)).orElse(current);
                if (completed.isPresent() && !invalid.lines().isEmpty()) {
                    next = stopped(next, now);
                }
                for (OptionalCondition condition : conditions) {
                    next = condition.writeTo(next, now);
                }
                return channel.describe(
                        AcceptedCondition.writeTo(next, controller.candidates(), context.wakeup(), now), now);
            });
        } catch (ApiException e) {
            if (e.is(Fault.INVALID)) {
                channel.reject("the ClusterVersion cannot hold the updates that the service offers");
            }
            throw e;
        }
        completed.ifPresent(this::announce);
        conditions.forEach(condition -> announce(condition, version));
    }

    private OptionalCondition invalid(ClusterVersion version, NextStep nextStep) {
        List<String> mistakes = new ArrayList<>(SpecValidation.mistakes(version));
        if (nextStep instanceof NextStep.NoPath(var wanted, var why)) {
            mistakes.add("spec.desiredUpdate.version is " + wanted + ", but " + why);
        }
        return OptionalCondition.of(
                "Invalid",
                "InvalidClusterVersion",
                mistakes.isEmpty()
                        ? List.of()
                        : List.of("The cluster version is invalid: " + String.join("; ", mistakes)));
    }

    private static ClusterVersion stopped(ClusterVersion version, Instant now) {
        return Transitions.set(
                version,
                Condition.PROGRESSING,
                Condition.FALSE,
                "InvalidClusterVersion",
                "Stopped at " + version.desired().map(Release::version).orElse("") + ": the cluster version is invalid",
                now);
    }

    private OptionalCondition contested(Optional<DriftRepair> driftRepair) {
        List<OperatorEvent.Fight> current = driftRepair.map(DriftRepair::fights).orElse(List.of());
        if (!current.equals(fights)) {
            fights = current;
            context.reporter().emit(new OperatorEvent.Fights(current));
        }
        return OptionalCondition.of(
                "Contested",
                "FieldContested",
                current.stream()
                        .map(fight ->
                                fight.object() + ": " + fight.field() + " keeps being changed by " + fight.manager())
                        .toList());
    }

    /** It is set only once the writes have stopped, which is what a hotfix waits for. */
    private Optional<OptionalCondition> paused(ClusterVersion version, ReleaseController controller) {
        if (!version.paused()) {
            return Optional.of(OptionalCondition.of(Pause.CONDITION, "", List.of()));
        }
        Optional<DriftRepair> driftRepair = controller.driftRepair();
        if (controller.isRolling()
                || driftRepair.filter(found -> !found.quiet().getAsBoolean()).isPresent()) {
            context.wakeup().signalAt(Instant.now().plusMillis(100));
            return Optional.empty();
        }
        Optional<HistoryEntry> unfinished =
                version.history().stream().findFirst().filter(entry -> !entry.completed());
        boolean known = unfinished.isPresent()
                || driftRepair.filter(DriftRepair::hasCheckedAll).isPresent();
        if (!known && version.condition(Pause.CONDITION).isPresent()) {
            return Optional.empty();
        }
        List<String> waiting = unfinished
                .map(entry -> List.of("the update to " + entry.version() + " continues"))
                .orElseGet(() -> driftRepair.map(DriftRepair::withheld).orElse(List.of()));
        return Optional.of(OptionalCondition.of(Pause.CONDITION, "Paused", Pause.lines(waiting)));
    }

    /** While a step is being planned again, what was said of it stands. */
    private Optional<OptionalCondition> pending(ClusterVersion version, ReleaseController controller) {
        Optional<Candidate> next =
                controller.next().filter(candidate -> candidate.goal().needsApproval());
        Optional<String> shown = Requests.pending(version).map(PendingStep::version);
        boolean undecided = next.filter(candidate -> !candidate.isJudged()
                        && shown.equals(Optional.of(candidate.goal().version())))
                .isPresent();
        return undecided || !channel.hasAnswer()
                ? Optional.empty()
                : Optional.of(OptionalCondition.of(
                        PendingStep.CONDITION,
                        "ApprovalRequired",
                        next.flatMap(Candidate::pending).map(PendingStep::message).stream()
                                .toList()));
    }

    private void announce(CompletedStatus completed) {
        String failing = completed.blockers().stream()
                .filter(Blocker::failed)
                .map(Blocker::describe)
                .collect(Collectors.joining("; "));
        if (context.reporter().hasChanged("health", failing)) {
            context.reporter()
                    .milestone(
                            !failing.isEmpty(),
                            failing.isEmpty() ? "Healthy" : "Unhealthy",
                            failing.isEmpty() ? "every object is healthy again" : failing);
        }
    }

    /** A condition that comes or goes is a milestone, except Upgradeable, which does so with every update. */
    private void announce(OptionalCondition condition, ClusterVersion before) {
        boolean present = !condition.lines().isEmpty();
        if (!condition.status().equals(Condition.TRUE)
                || present == before.condition(condition.type()).isPresent()) {
            return;
        }
        if (present) {
            context.reporter()
                    .milestone(
                            !condition.type().equals(PendingStep.CONDITION), condition.reason(), condition.message());
        } else if (condition.type().equals(Pause.CONDITION)) {
            context.reporter().milestone(false, "Resumed", "the operator writes again");
        }
    }
}
