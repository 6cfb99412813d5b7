package dev.lading.applier.operator;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Backoff;
import dev.lading.applier.kube.Discovery;
import dev.lading.applier.kube.Meta;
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
 * Looks after one object. A watch event only prompts a look: every decision rests on a fresh read, so a stale event
 * costs a request and never a write.
 */
final class Ward {
    private static final Duration FIRST_TRY = Duration.ofSeconds(5);
    private static final Duration LATER_TRIES = Duration.ofSeconds(30);

    private final Parts parts;
    private final Charge charge;
    private final Repairs repairs;
    private final Target target;
    private final Runnable afterWrite;
    private final Quarrel quarrel;
    private final Ailment ailment;
    private final Delay afterFailure = new Delay(Duration.ofMillis(100), Duration.ofSeconds(10));
    /** The object as it was when it was last known to be right. */
    private volatile Entry.Observed sound;

    private volatile String lookedAt = "";
    private volatile boolean unmanaged;
    private volatile @Nullable String withheld;
    private boolean busy;
    private @Nullable Instant nudged;

    Ward(Parts parts, Charge charge, Repairs repairs, Target target, Runnable afterWrite) {
        this.parts = parts;
        this.charge = charge;
        this.repairs = repairs;
        this.target = target;
        this.afterWrite = afterWrite;
        this.quarrel = new Quarrel(target.id(), parts.settings().pace().calm());
        this.ailment = new Ailment(charge, target, parts.bell());
        this.sound = recorded();
    }

    /** A CRD's body is too large to watch, and a repair of its instances shows when it is not served. */
    static boolean hasHealth(Target target) {
        return target.mayHaveHealth()
                && !target.id().is(Kinds.CRD)
                && !target.directives().createOnly();
    }

    void saw(JsonNode object) {
        if (unmanaged || Meta.resourceVersion(object).equals(lookedAt)) {
            return;
        }
        boolean edited = charge.options().removesHandEdits()
                && !Change.of(target, Action.UNCHANGED, new Live.Present(object))
                        .handEdits()
                        .isEmpty();
        if (edited || Drift.of(target, sound, object, false) != Drift.NONE || ailment.isNews(object)) {
            nudge();
        }
    }

    void follow(boolean paused, Set<ObjectId> overridden) {
        boolean now = Decisions.isAmong(overridden, target.id());
        if (now != unmanaged || (withheld != null && !paused)) {
            unmanaged = now;
            nudge();
        }
    }

    synchronized void nudge() {
        nudged = nudged == null ? Instant.now() : nudged;
        if (!busy && !repairs.isClosed()) {
            busy = true;
            Thread.startVirtualThread(this::work);
        }
    }

    synchronized boolean busy() {
        return busy;
    }

    Optional<Blocker> trouble() {
        return ailment.current();
    }

    List<OperatorEvent.Fight> fights() {
        return quarrel.fights();
    }

    Optional<String> withheld() {
        return Optional.ofNullable(withheld);
    }

    private void work() {
        for (Instant since = take(); since != null; since = take()) {
            boolean settled = false;
            try {
                settled = look(since);
            } catch (CancellationException | WriterLease.LostException e) {
                // The next look finds out whether it is a pause, or the keeper's end.
            } catch (RuntimeException e) {
                ailment.failed(e);
            }
            if (settled) {
                afterFailure.reset();
            } else {
                afterFailure.lengthen();
                nudge();
            }
            Backoff.pause(afterFailure.left());
        }
    }

    private synchronized @Nullable Instant take() {
        Instant since = repairs.isClosed() ? null : nudged;
        nudged = null;
        busy = since != null;
        return since;
    }

    /** False when it must be looked at again. */
    private boolean look(Instant since) {
        Live live = unmanaged ? new Live.Absent() : read();
        Change change = unmanaged
                ? Change.of(target, Action.UNMANAGED, live)
                : charge.decisions().decide(target, live);
        lookedAt = live.found().map(Meta::resourceVersion).orElse("");
        if (!change.action().writes()) {
            live.found().ifPresent(object -> sound = Entry.Observed.of(object));
            withhold(null);
            ailment.examine(live);
            return true;
        }
        if (!quarrel.left().isZero()) {
            Backoff.pause(quarrel.left());
            return look(since);
        }
        ClusterVersion orders = repairs.orders();
        String owner = live.found().map(Marks::owner).orElse("");
        if (Decisions.isAmong(orders.unmanaged(), target.id())) {
            unmanaged = true;
            return look(since);
        } else if (orders.paused()) {
            withhold(describe(change));
            ailment.examine(live);
            return true;
        } else if (!owner.isEmpty()
                && !owner.equals(parts.release())
                && !charge.options().waivers().contains(Check.FOREIGN_OWNER)) {
            ailment.set("ForeignOwner", "the release " + owner + " has taken it over, so it is not repaired", "", true);
            return true;
        }
        withhold(null);
        return repair(change, since);
    }

    private boolean repair(Change change, Instant since) {
        Optional<Blocker> blocker = repairs.repair(change, trouble().isEmpty() ? FIRST_TRY : LATER_TRIES);
        if (blocker.isPresent()) {
            ailment.set(
                    blocker.get().reason(),
                    blocker.get().message(),
                    blocker.get().cause(),
                    true);
            return false;
        }
        sound = recorded();
        // The server leaves an object as it is when its own rules undo the difference, and then nothing had drifted.
        if (!sound.resourceVersion().equals(lookedAt)) {
            boolean fighting = !fights().isEmpty();
            quarrel.repaired(change, charge.redactor());
            parts.voice().tell(new OperatorEvent.Drifted(target.id(), Duration.between(since, Instant.now())));
            if (!fighting) {
                parts.voice().log(false, "Repaired", describe(change));
            }
            if (!fights().isEmpty()) {
                parts.bell().ring();
            }
        }
        afterWrite.run();
        if (hasHealth(target) || trouble().isPresent()) {
            nudge();
        }
        return true;
    }

    private Live read() {
        Discovery.Answer kind = charge.cluster()
                .discovery()
                .expect(target.manifest().apiVersion(), target.id().kind());
        if (kind instanceof Discovery.Answer.Unknown(var why)) {
            throw why;
        }
        return Live.of(kind.served()
                .flatMap(resource -> parts.api()
                        .find(resource.get(target.id()).metadataOnly(target.id().is(Kinds.CRD)))));
    }

    private Entry.Observed recorded() {
        return charge.inventory()
                .find(target.id())
                .filter(entry -> entry.hash().equals(target.hash()) && !entry.is(Entry.Flag.PENDING))
                .map(Entry::observed)
                .orElse(Entry.Observed.NEVER);
    }

    private void withhold(@Nullable String repair) {
        if (!Objects.equals(withheld, repair)) {
            withheld = repair;
            parts.bell().ring();
        }
    }

    private String describe(Change change) {
        String fields = new TreeMap<>(change.overrides())
                .entrySet().stream()
                        .map(rival -> String.join(", ", rival.getValue()) + " set by " + rival.getKey())
                        .collect(Collectors.joining("; "));
        String what = change.action() == Action.CREATE ? "deleted" : fields.isEmpty() ? "edited" : fields;
        return target.id() + ": " + charge.redactor().redact(what);
    }
}
