package dev.lading.applier.operator.repair;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Decisions;
import dev.lading.applier.plan.Drift;
import dev.lading.applier.plan.Live;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reconciles one object. A watch event only prompts a check: every decision rests on a fresh read, so a stale event
 * costs a request and never a write.
 */
final class ObjectReconciler {
    private static final Duration FIRST_TRY = Duration.ofSeconds(5);
    private static final Duration LATER_TRIES = Duration.ofSeconds(30);

    private final OperatorContext context;
    private final HeldRelease held;
    private final RepairRunner repairs;
    private final Target target;
    private final Runnable afterWrite;
    private final FieldFight fieldFight;
    private final HealthReport health;
    private final CheckQueue checks;
    /** The object as it was when it was last known to be right. */
    private volatile Entry.Observed lastGood;

    private volatile String checkedVersion = "";
    private volatile boolean unmanaged;

    /** It has changed, but is left to the update until that has written it. */
    private volatile boolean deferred;

    private volatile @Nullable String withheld;

    ObjectReconciler(
            OperatorContext context, HeldRelease held, RepairRunner repairs, Target target, Runnable afterWrite) {
        this.context = context;
        this.held = held;
        this.repairs = repairs;
        this.target = target;
        this.afterWrite = afterWrite;
        this.fieldFight = new FieldFight(target.id(), context.settings().pace().calm());
        this.health = new HealthReport(held, target, context.wakeup());
        this.checks = new CheckQueue(this::attempt, repairs::isClosed);
        this.lastGood = held.recorded(target);
    }

    /** A CRD's body is too large to watch, and a repair of its instances shows when it is not served. */
    static boolean hasHealth(Target target) {
        return target.mayHaveHealth()
                && !target.id().is(Kinds.CRD)
                && !target.directives().createOnly();
    }

    void saw(JsonNode object) {
        if (unmanaged || Meta.resourceVersion(object).equals(checkedVersion)) {
            return;
        }
        boolean edited = held.options().removesHandEdits()
                && !Change.of(target, Action.UNCHANGED, new Live.Present(object))
                        .handEdits()
                        .isEmpty();
        if (edited || Drift.of(target, lastGood, object, false) != Drift.NONE || health.hasChanged(object)) {
            requestCheck();
        }
    }

    void follow(boolean paused, Set<ObjectId> overridden) {
        boolean now = Decisions.isAmong(overridden, target.id());
        if (now != unmanaged || (withheld != null && !paused) || (deferred && held.isDelivered(target))) {
            unmanaged = now;
            requestCheck();
        }
    }

    void requestCheck() {
        checks.request();
    }

    boolean busy() {
        return checks.busy();
    }

    Optional<Blocker> blocker() {
        return health.current();
    }

    List<OperatorEvent.Fight> fights() {
        return fieldFight.fights();
    }

    Optional<String> withheld() {
        return Optional.ofNullable(withheld);
    }

    private boolean attempt(Instant since) {
        try {
            return check(since);
        } catch (CancellationException | WriterLease.LostException e) {
            // The next check finds out whether it is a pause, or the end of drift repair.
        } catch (RuntimeException e) {
            health.failed(e);
        }
        return false;
    }

    /** False when it must be looked at again. */
    private boolean check(Instant since) {
        boolean delivered = held.isDelivered(target);
        deferred = !delivered;
        if (!delivered && (!held.isCarriedOver(target) || read().found().isPresent())) {
            return true;
        }
        Live live = unmanaged ? new Live.Absent() : read();
        Change change = unmanaged
                ? Change.of(target, Action.UNMANAGED, live)
                : held.decisions().decide(target, live);
        checkedVersion = live.found().map(Meta::resourceVersion).orElse("");
        if (!change.action().writes()) {
            live.found().ifPresent(object -> lastGood = Entry.Observed.of(object));
            withhold(null);
            health.examine(live);
            return true;
        }
        if (!fieldFight.left().isZero()) {
            Backoff.pause(fieldFight.left());
            return check(since);
        }
        ClusterVersion latestVersion = repairs.latestVersion();
        String owner = live.found().map(Marks::owner).orElse("");
        if (Decisions.isAmong(latestVersion.unmanaged(), target.id())) {
            unmanaged = true;
            return check(since);
        } else if (latestVersion.paused()) {
            withhold(describe(change));
            health.examine(live);
            return true;
        } else if (!owner.isEmpty()
                && !owner.equals(context.release())
                && !held.options().waivers().contains(Check.FOREIGN_OWNER)) {
            health.set("ForeignOwner", "the release " + owner + " has taken it over, so it is not repaired", "", true);
            return true;
        }
        withhold(null);
        return repair(change, since);
    }

    private boolean repair(Change change, Instant since) {
        Optional<Blocker> blocker = repairs.repair(change, blocker().isEmpty() ? FIRST_TRY : LATER_TRIES);
        if (blocker.isPresent()) {
            health.set(
                    blocker.get().reason(),
                    blocker.get().message(),
                    blocker.get().cause(),
                    true);
            return false;
        }
        lastGood = held.recorded(target);
        // The server leaves an object as it is when its own rules undo the difference, and then nothing had drifted.
        if (lastGood.resourceVersion().equals(checkedVersion)) {
            health.examine(change.live());
            return true;
        }
        boolean fighting = !fights().isEmpty();
        fieldFight.repaired(change, held.redactor());

        context.reporter().emit(new OperatorEvent.Drifted(target.id(), Duration.between(since, Instant.now())));
        if (!fighting) {
            context.reporter().log(false, "Repaired", describe(change));
        }
        if (!fights().isEmpty()) {
            context.wakeup().signal();
        }
        afterWrite.run();
        if (hasHealth(target) || blocker().isPresent()) {
            requestCheck();
        }
        return true;
    }

    private Live read() {
        Discovery.Answer kind = held.cluster()
                .discovery()
                .expect(target.manifest().apiVersion(), target.id().kind());
        if (kind instanceof Discovery.Answer.Unknown(var why)) {
            throw why;
        }
        return Live.of(kind.served()
                .flatMap(resource -> context.api()
                        .find(resource.get(target.id()).metadataOnly(target.id().is(Kinds.CRD)))));
    }

    private void withhold(@Nullable String repair) {
        if (!Objects.equals(withheld, repair)) {
            withheld = repair;
            context.wakeup().signal();
        }
    }

    private String describe(Change change) {
        String fields = new TreeMap<>(change.overrides())
                .entrySet().stream()
                        .map(rival -> String.join(", ", rival.getValue()) + " set by " + rival.getKey())
                        .collect(Collectors.joining("; "));
        String what = change.action() == Action.CREATE ? "deleted" : fields.isEmpty() ? "edited" : fields;
        return target.id() + ": " + held.redactor().redact(what);
    }
}
