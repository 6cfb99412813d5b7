package dev.lading.applier.operator;

import dev.lading.applier.desired.Desired;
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

/** The status of a completed release, given what its keeper has found. */
record Rest(Charge charge, List<Blocker> troubles) {
    /** A trouble that is over sooner, as a repaired workload's rollout may be, is not worth a write. */
    private static final Duration BRIEF = Duration.ofSeconds(2);

    /** A trouble that an earlier leader reported keeps its age. The bell rings when one comes of age. */
    static Rest of(Keeper keeper, ClusterVersion version, Duration grace, Bell bell) {
        Map<ObjectId, Instant> reported = version.progress().stream()
                .flatMap(progress -> progress.blockers().stream())
                .collect(Collectors.toMap(Blocker::object, Blocker::since, (first, _) -> first));
        Instant now = Instant.now();
        List<Blocker> troubles = new ArrayList<>();
        for (Blocker found : keeper.troubles()) {
            Instant since = reported.getOrDefault(found.object(), found.since());
            Stream.of(since.plus(BRIEF), since.plus(grace))
                    .filter(now::isBefore)
                    .forEach(bell::ringAt);
            if (found.failed() || !now.isBefore(since.plus(BRIEF))) {
                troubles.add(new Blocker(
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
        return new Rest(keeper.charge(), troubles);
    }

    ClusterVersion writeTo(ClusterVersion version, Instant now) {
        Desired desired = charge.desired();
        if (version.history().isEmpty() || !version.history().getFirst().completed()) {
            return version;
        }
        int total =
                version.progress().map(Progress::total).orElse(desired.targets().size());
        Progress progress = new Progress(
                desired.release().version(),
                Phase.RECONCILING,
                100,
                Math.max(0, total - troubles.size()),
                total,
                version.history().getFirst().started(),
                version.progress().map(Progress::levels).orElse(List.of()),
                troubles);
        ClusterVersion next = Transitions.set(
                Transitions.working(version, progress, now),
                Condition.AVAILABLE,
                Condition.TRUE,
                "",
                "Done applying " + progress.version(),
                now);
        return charge.usesCapabilities()
                ? Transitions.capabilities(
                        next, desired.capabilities(), Capabilities.known(), desired.implicitCapabilities(), now)
                : next;
    }
}
