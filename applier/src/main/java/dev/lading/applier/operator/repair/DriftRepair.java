package dev.lading.applier.operator.repair;

import dev.lading.applier.operator.records.SpecSelection;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent;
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

/** Holds a release in place: one watch for each kind, and one reconciler for each object. */
public final class DriftRepair implements AutoCloseable {
    /** How long a first report waits for every object to have been looked at, lest it clear a failure by mistake. */
    private static final Duration FIRST_CHECK = Duration.ofSeconds(10);

    private static final int POLLS_PER_SWEEP = 3;

    private final OperatorContext context;
    private final HeldRelease held;
    private final RepairRunner repairs;
    private final List<KindWatch> kinds;
    private final Instant started = Instant.now();
    private Instant swept = Instant.now();
    private boolean checkedAll;

    public DriftRepair(OperatorContext context, HeldRelease held) {
        this.context = context;
        this.held = held;
        this.repairs = new RepairRunner(context, held);
        // Only a rollout runs Jobs, and none is run again for having been changed or removed.
        this.kinds = held.desired().targets().stream()
                .filter(target -> !target.id().is(Kinds.JOB))
                .collect(Collectors.groupingBy(target ->
                        List.of(target.manifest().apiVersion(), target.id().kind())))
                .values()
                .stream()
                .map(targets -> new KindWatch(context, held, repairs, targets))
                .toList();
        kinds.forEach(KindWatch::sweep);
    }

    public HeldRelease held() {
        return held;
    }

    /** Whether this is the release that the ClusterVersion calls for, with nothing left to roll out. */
    public boolean holds(ClusterVersion version) {
        return held.completed()
                && version.versionHash().equals(held.desired().versionHash())
                && held.selection().sameCapabilities(SpecSelection.of(version));
    }

    /** Takes up a pause, a resumption or new overrides, and now and then looks at what no watch covers. */
    public void follow(ClusterVersion version) {
        boolean paused = version.paused();
        Set<ObjectId> unmanaged = version.unmanaged();
        repairs.follow(version);
        reconcilers().forEach(reconciler -> reconciler.follow(paused, unmanaged));
        if (swept.plus(context.settings().pace().poll().multipliedBy(POLLS_PER_SWEEP))
                .isBefore(Instant.now())) {
            swept = Instant.now();
            kinds.forEach(KindWatch::sweep);
        }
    }

    /** Whether its findings are worth reporting yet. */
    public boolean hasCheckedAll() {
        checkedAll = checkedAll
                || started.plus(FIRST_CHECK).isBefore(Instant.now())
                || (kinds.stream().allMatch(KindWatch::listed) && reconcilers().noneMatch(ObjectReconciler::busy));
        if (!checkedAll) {
            context.wakeup().signalAt(Instant.now().plusMillis(250));
        }
        return checkedAll;
    }

    /** Tells whether no write is under way. */
    public BooleanSupplier quiet() {
        return repairs.quiet();
    }

    public List<Blocker> blockers() {
        return reconcilers()
                .flatMap(reconciler -> reconciler.blocker().stream())
                .sorted(Comparator.comparing(Blocker::object))
                .toList();
    }

    public List<OperatorEvent.Fight> fights() {
        return reconcilers()
                .flatMap(reconciler -> reconciler.fights().stream())
                .sorted(Comparator.comparing(OperatorEvent.Fight::object))
                .toList();
    }

    /** A line for each repair that a pause holds back. */
    public List<String> withheld() {
        return reconcilers()
                .flatMap(reconciler -> reconciler.withheld().stream())
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        repairs.close();
        kinds.forEach(KindWatch::close);
    }

    private Stream<ObjectReconciler> reconcilers() {
        return kinds.stream().flatMap(kind -> kind.reconcilers().stream());
    }
}
