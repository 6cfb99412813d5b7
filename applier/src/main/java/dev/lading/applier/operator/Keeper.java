package dev.lading.applier.operator;

import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a completed release in place: one watch for each kind, and one ward for each object. */
final class Keeper implements AutoCloseable {
    /** How long a first report waits for every object to have been looked at, lest it clear a failure by mistake. */
    private static final Duration FIRST_LOOK = Duration.ofSeconds(10);

    private static final int POLLS_PER_SWEEP = 3;

    private final Parts parts;
    private final Charge charge;
    private final Repairs repairs;
    private final List<KindWatch> kinds;
    private final Instant started = Instant.now();
    private Instant swept = Instant.now();
    private boolean surveyed;

    Keeper(Parts parts, Charge charge) {
        this.parts = parts;
        this.charge = charge;
        this.repairs = new Repairs(parts, charge);
        // A completed release's Jobs have run, and are never run again for having been changed or removed.
        this.kinds = charge.desired().targets().stream()
                .filter(target -> !target.id().is(Kinds.JOB))
                .collect(Collectors.groupingBy(target ->
                        List.of(target.manifest().apiVersion(), target.id().kind())))
                .values()
                .stream()
                .map(targets -> new KindWatch(parts, charge, repairs, targets))
                .toList();
        kinds.forEach(KindWatch::sweep);
    }

    Charge charge() {
        return charge;
    }

    /** Whether this is the release that the ClusterVersion calls for. */
    boolean holds(ClusterVersion version) {
        return version.versionHash().equals(charge.desired().versionHash())
                && charge.selection().sameCapabilities(Selection.of(version));
    }

    /** Takes up a pause, a resumption or new overrides, and now and then looks at what no watch covers. */
    void follow(ClusterVersion version) {
        boolean paused = version.paused();
        Set<ObjectId> unmanaged = version.unmanaged();
        repairs.follow(version);
        wards().forEach(ward -> ward.follow(paused, unmanaged));
        if (swept.plus(parts.settings().pace().poll().multipliedBy(POLLS_PER_SWEEP))
                .isBefore(Instant.now())) {
            swept = Instant.now();
            kinds.forEach(KindWatch::sweep);
        }
    }

    /** Whether its findings are worth reporting yet. */
    boolean hasSurveyed() {
        surveyed = surveyed
                || started.plus(FIRST_LOOK).isBefore(Instant.now())
                || (kinds.stream().allMatch(KindWatch::listed) && wards().noneMatch(Ward::busy));
        if (!surveyed) {
            parts.bell().ringAt(Instant.now().plusMillis(250));
        }
        return surveyed;
    }

    /** Tells whether no write is under way. */
    BooleanSupplier quiet() {
        return repairs.quiet();
    }

    List<Blocker> troubles() {
        return wards().flatMap(ward -> ward.trouble().stream())
                .sorted(Comparator.comparing(Blocker::object))
                .toList();
    }

    List<OperatorEvent.Fight> fights() {
        return wards().flatMap(ward -> ward.fights().stream())
                .sorted(Comparator.comparing(OperatorEvent.Fight::object))
                .toList();
    }

    /** A line for each repair that a pause holds back. */
    List<String> withheld() {
        return wards().flatMap(ward -> ward.withheld().stream()).sorted().toList();
    }

    @Override
    public void close() {
        repairs.close();
        kinds.forEach(KindWatch::close);
    }

    private Stream<Ward> wards() {
        return kinds.stream().flatMap(kind -> kind.wards().stream());
    }
}
