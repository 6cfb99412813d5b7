package dev.lading.applier.operator.records;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.Reporter;
import dev.lading.applier.operator.runtime.Wakeup;
import dev.lading.applier.operator.runtime.Watches;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Home;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.state.RefusedException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Holds the leader's inventory, saves what repairs change in it, and stores it again if the stored copy is harmed. */
public final class InventoryGuard implements AutoCloseable {
    /** Repairs come in bursts, and a record of one that is lost costs only another apply. */
    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(2);

    private final Api api;
    private final String release;
    private final Reporter reporter;
    private final AtomicBoolean changed = new AtomicBoolean();
    private final Informer watch;
    private @Nullable Inventory inventory;
    private Instant saved = Instant.EPOCH;

    public InventoryGuard(OperatorContext context, Api guarded) {
        this.api = guarded;
        this.release = context.release();
        this.reporter = context.reporter();
        this.watch = Watches.onChange(
                api,
                new Informer.Scope(Resource.CONFIG_MAPS, Home.NAMESPACE, Inventory.selector(release), "", true),
                () -> {
                    changed.set(true);
                    context.wakeup().signal();
                });
    }

    public Inventory inventory() {
        if (inventory == null) {
            inventory = Inventory.read(api, release);
        }
        return inventory;
    }

    /** A rollout has made up for what was found damaged, so the next plan need not doubt it. */
    public void forgetDamage() {
        if (inventory != null && inventory.damaged()) {
            inventory = null;
        }
    }

    /** Not while a rollout runs, which saves it itself. */
    public void saveAndVerify(Wakeup wakeup) {
        // Saving a damaged one would hide the damage from the plan that has to allow for it.
        if (inventory == null || inventory.damaged()) {
            return;
        }
        if (saved.plus(BETWEEN_SAVES).isAfter(Instant.now())) {
            if (changed.get()) {
                wakeup.signalAt(saved.plus(BETWEEN_SAVES));
            }
            return;
        }
        saved = Instant.now();
        Set<Entry> held = Set.copyOf(inventory.entries());
        inventory.flush(api);
        if (changed.getAndSet(false) && !held.isEmpty()) {
            verify(inventory, held);
        }
    }

    public void save() {
        if (inventory != null && !inventory.damaged()) {
            inventory.flush(api);
        }
    }

    @Override
    public void close() {
        watch.close();
    }

    private void verify(Inventory ours, Set<Entry> held) {
        try {
            Inventory stored = Inventory.read(api, release);
            if (!stored.damaged() && Set.copyOf(stored.entries()).equals(held)) {
                return;
            }
        } catch (RefusedException e) {
            // Its format version was edited: no later Lading can have written while the Lease is ours.
        } catch (RuntimeException e) {
            changed.set(true);
            throw e;
        }
        ours.markUnsaved();
        ours.flush(api);
        if (Set.copyOf(ours.entries()).equals(held)) {
            reporter.milestone(true, "StateRestored", "the inventory was changed or deleted, and is put back");
        }
    }
}
