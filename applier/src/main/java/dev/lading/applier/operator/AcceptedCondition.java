package dev.lading.applier.operator;

import dev.lading.applier.operator.runtime.OperatorEvent.Refused;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.Transitions;
import dev.lading.applier.updates.Goal;
import dev.lading.payload.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The ReleaseAccepted condition, which tells of the next release while the rest of the status tells of the current. */
final class AcceptedCondition {
    /** A retrieval that takes less is not worth a write. */
    private static final Duration SLOW = Duration.ofSeconds(2);

    private AcceptedCondition() {}

    static ClusterVersion writeTo(ClusterVersion version, List<Candidate> candidates, Wakeup wakeup, Instant now) {
        Optional<Condition> shown = version.condition(Condition.RELEASE_ACCEPTED);
        for (Candidate candidate : candidates) {
            Optional<Prepared.Refusal> refusal = candidate.refusal();
            if (refusal.isPresent()) {
                return Transitions.refuse(
                        version,
                        refusal.get().release(),
                        refusal.get().reason(),
                        refusal.get().message(),
                        now);
            }
            if (!candidate.isJudged()) {
                boolean refusedBefore = shown.filter(condition -> condition
                                        .status()
                                        .equals(Condition.FALSE)
                                && condition.message().contains(candidate.goal().image()))
                        .isPresent();
                return !refusedBefore && isSlow(candidate, wakeup, now)
                        ? retrieving(version, candidate.goal(), now)
                        : version;
            }
        }
        return version.desired()
                .filter(_ -> shown.filter(Condition::isTrue).isEmpty()
                        && !version.history().isEmpty())
                .map(release -> Transitions.accept(version, release, version.versionHash(), false, "", false, now))
                .orElseGet(() -> version.history().isEmpty()
                        ? Transitions.remove(version, Condition.RELEASE_ACCEPTED)
                        : version);
    }

    private static boolean isSlow(Candidate candidate, Wakeup wakeup, Instant now) {
        Optional<Instant> slowFrom = candidate
                .preparingSince()
                .filter(_ -> candidate.inputs().purpose() == GoalPreparation.Purpose.REQUEST)
                .map(since -> since.plus(SLOW));
        slowFrom.filter(now::isBefore).ifPresent(wakeup::signalAt);
        return slowFrom.filter(from -> !now.isBefore(from)).isPresent();
    }

    private static ClusterVersion retrieving(ClusterVersion version, Goal goal, Instant now) {
        return Transitions.set(
                version,
                Condition.RELEASE_ACCEPTED,
                "Unknown",
                Refused.RETRIEVE,
                "Retrieving and verifying payload version=" + Json.MAPPER.writeValueAsString(goal.version()) + " image="
                        + Json.MAPPER.writeValueAsString(goal.image()),
                now);
    }
}
