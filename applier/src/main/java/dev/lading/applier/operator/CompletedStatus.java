package dev.lading.applier.operator;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.operator.repair.DriftRepair;
import dev.lading.applier.operator.repair.HeldRelease;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Progress;
import dev.lading.applier.status.Transitions;
import dev.lading.payload.ObjectId;
import dev.lading.payload.select.Capabilities;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The status of a completed release, given what its drift repair has found. */
record CompletedStatus(HeldRelease held, List<Blocker> blockers) {
    /** A blocker that is over sooner, as a repaired workload's rollout may be, is not worth a write. */
    private static final Duration BRIEF = Duration.ofSeconds(2);

    /** A blocker that an earlier leader reported keeps its age. The loop wakes when one comes of age. */
    static CompletedStatus of(DriftRepair driftRepair, ClusterVersion version, Duration grace, Wakeup wakeup) {
        Map<ObjectId, Instant> reported = version.progress().stream()
                .flatMap(progress -> progress.blockers().stream())
                .collect(Collectors.toMap(Blocker::object, Blocker::since, (first, _) -> first));
        Instant now = Instant.now();
        List<Blocker> blockers = new ArrayList<>();
        for (Blocker found : driftRepair.blockers()) {
            Instant since = reported.getOrDefault(found.object(), found.since());
            Stream.of(since.plus(BRIEF), since.plus(grace))
                    .filter(now::isBefore)
                    .forEach(wakeup::signalAt);
            if (found.failed() || !now.isBefore(since.plus(BRIEF))) {
                blockers.add(new Blocker(
                        found.object(),
                        found.place(),
                        found.level(),
                        found.component(),
                        since,
                        found.reason(),
                        found.message(),
                        found.cause(),
                        0,
                        found.failed() || !now.isBefore(since.plus(grace))));
            }
        }
        return new CompletedStatus(driftRepair.held(), blockers);
    }

    ClusterVersion writeTo(ClusterVersion version, Instant now) {
        Desired desired = held.desired();
        if (version.history().isEmpty() || !version.history().getFirst().completed()) {
            return version;
        }
        int total =
                version.progress().map(Progress::total).orElse(desired.targets().size());
        Progress progress = new Progress(
                desired.release().version(),
                Phase.RECONCILING,
                100,
                Math.max(0, total - blockers.size()),
                total,
                version.history().getFirst().started(),
                version.progress().map(Progress::levels).orElse(List.of()),
                blockers);
        ClusterVersion next = Transitions.set(
                Transitions.working(version, progress, now),
                Condition.AVAILABLE,
                Condition.TRUE,
                "",
                "Done applying " + progress.version(),
                now);
        return held.usesCapabilities()
                ? Transitions.capabilities(
                        next, desired.capabilities(), Capabilities.known(), desired.implicitCapabilities(), now)
                : next;
    }
}
