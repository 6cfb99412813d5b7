package dev.lading.applier.operator.repair;

import dev.lading.applier.cause.Diagnosis;
import dev.lading.applier.desired.Target;
import dev.lading.applier.health.Expectation;
import dev.lading.applier.health.Health;
import dev.lading.applier.health.Verdict;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.plan.Live;
import dev.lading.applier.rollout.ClusterLookup;
import dev.lading.applier.status.Blocker;
import dev.lading.payload.Kinds;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What is wrong with one object of a release at rest: it is unhealthy, or cannot be repaired. */
final class HealthReport {
    private final HeldRelease held;
    private final Target target;
    private final Wakeup wakeup;
    private volatile Verdict verdict = Verdict.READY;
    private volatile @Nullable Blocker blocker;

    HealthReport(HeldRelease held, Target target, Wakeup wakeup) {
        this.held = held;
        this.target = target;
        this.wakeup = wakeup;
    }

    Optional<Blocker> current() {
        return Optional.ofNullable(blocker);
    }

    /** Whether a watch event says something else of its health than the last read did. */
    boolean hasChanged(JsonNode object) {
        return !judge(object).equals(verdict);
    }

    void examine(Live live) {
        JsonNode object = live.found().orElse(MissingNode.getInstance());
        verdict = object.isMissingNode() ? Verdict.READY : judge(object);
        switch (verdict) {
            // As in OpenShift, an operator gets no grace: it has had its own before it said so.
            case Verdict.Waiting(var reason, var message) ->
                set(reason, message, cause(object), target.id().is(Kinds.CLUSTER_OPERATOR));
            case Verdict.Failed(var reason, var message) -> set(reason, message, cause(object), true);
            case Verdict.Ready _, Verdict.NoRule _ -> change(null);
        }
    }

    /** An outage is not one object's trouble, and could not be reported anyway. */
    void failed(RuntimeException error) {
        if (!(error instanceof ApiException e)) {
            set("UpdatePayloadFailed", Reporter.describe(error), "", true);
        } else if (!e.is(Fault.CONNECTION) && !e.is(Fault.NO_SERVER)) {
            set(e.fault().reason(), e.message(), "", !e.fault().passing());
        }
    }

    void set(String reason, String message, String cause, boolean failed) {
        change(new Blocker(
                target.id(),
                target.manifest().place().toString(),
                target.level(),
                target.component(),
                current().map(Blocker::since).orElse(Instant.now().truncatedTo(ChronoUnit.MILLIS)),
                reason,
                held.redactor().redact(message),
                held.redactor().redact(cause),
                0,
                failed));
    }

    private void change(@Nullable Blocker now) {
        if (!Objects.equals(blocker, now)) {
            blocker = now;
            wakeup.signal();
        }
    }

    private String cause(JsonNode object) {
        return Diagnosis.ofWorkload(target.kind(), object, new ClusterLookup(held.cluster()));
    }

    private Verdict judge(JsonNode object) {
        // A claim that is pending in a completed release is one that waits for its first Pod.
        if (!ObjectReconciler.hasHealth(target)
                || (target.id().is(Kinds.PERSISTENT_VOLUME_CLAIM) && Health.isPendingClaim(object))) {
            return Verdict.READY;
        }
        Verdict found = Health.of(
                target.kind(),
                object,
                new Expectation(0, target.directives().readyWhen(), target.operatorVersions(), false));
        return found instanceof Verdict.NoRule ? Verdict.READY : found;
    }
}
