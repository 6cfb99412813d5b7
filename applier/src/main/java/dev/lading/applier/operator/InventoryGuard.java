package dev.lading.applier.operator;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Resource;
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
final class InventoryGuard implements AutoCloseable {
    /** Repairs come in bursts, and a record of one that is lost costs only another apply. */
    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(2);

    private final Api api;
    private final String release;
    private final Voice voice;
    private final AtomicBoolean changed = new AtomicBoolean();
    private final Informer watch;
    private @Nullable Inventory inventory;
    private Instant saved = Instant.EPOCH;

    InventoryGuard(Parts parts, Api guarded) {
        this.api = guarded;
        this.release = parts.release();
        this.voice = parts.voice();
        this.watch = Watches.onChange(
                api,
                new Informer.Scope(Resource.CONFIG_MAPS, Home.NAMESPACE, Inventory.selector(release), "", true),
                () -> {
                    changed.set(true);
                    parts.bell().ring();
                });
    }

    Inventory inventory() {
        if (inventory == null) {
            inventory = Inventory.read(api, release);
        }
        return inventory;
    }

    /** A rollout has made up for what was found damaged, so the next plan need not doubt it. */
    void forgetDamage() {
        if (inventory != null && inventory.damaged()) {
            inventory = null;
        }
    }

    /** Not while a rollout runs, which saves it itself. */
    void tend(Bell bell) {
        // Saving a damaged one would hide the damage from the plan that has to allow for it.
        if (inventory == null || inventory.damaged()) {
            return;
        }
        if (saved.plus(BETWEEN_SAVES).isAfter(Instant.now())) {
            if (changed.get()) {
                bell.ringAt(saved.plus(BETWEEN_SAVES));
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

    void save() {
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
            voice.milestone(true, "StateRestored", "the inventory was changed or deleted, and is put back");
        }
    }
}
