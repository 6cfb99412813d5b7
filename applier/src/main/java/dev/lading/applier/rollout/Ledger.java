package dev.lading.applier.rollout;

import dev.lading.applier.desired.Target;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Inventory;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What a run writes into the inventory before its first write and after its last. */
final class Ledger {
    private Ledger() {}

    /** The old entries stay beside the new ones, so whatever a run that is cut short has created is on record. */
    static void recordIntent(Plan plan) {
        Inventory inventory = plan.installed().inventory();
        inventory.remember(plan.settings());
        for (Change change : plan.changes()) {
            if (change.action() != Action.UNMANAGED && change.action() != Action.DELETE) {
                inventory.update(
                        change.id(),
                        entry -> listed(entry, change.target())
                                .with(Entry.Flag.PENDING, change.action().writes() || entry.is(Entry.Flag.PENDING)));
            }
            if (change.id().is(Kinds.JOB)
                    && change.action() == Action.KEEP
                    && !change.target().directives().createOnly()) {
                inventory.update(change.id(), entry -> entry.ran(change.target().jobContent(), Entry.JobRun.SUCCEEDED));
            }
        }
    }

    static Entry listed(Entry entry, Target target) {
        return entry.at(target.slot())
                .with(
                        Entry.Flag.KEEP,
                        target.directives().keep() || target.directives().createOnly())
                .with(Entry.Flag.LEFT_BEHIND, false);
    }

    static void recordCompletion(Plan plan) {
        Inventory inventory = plan.installed().inventory();
        Set<ObjectId> deleted = plan.changes().stream()
                .filter(change -> change.target().directives().delete())
                .map(Change::id)
                .collect(Collectors.toSet());
        for (Target target : plan.desired().targets()) {
            if (deleted.contains(target.id())) {
                inventory.remove(target.id());
            } else if (inventory.find(target.id()).isPresent()) {
                inventory.update(
                        target.id(),
                        entry -> entry.with(
                                Entry.Flag.SETTLED, !target.directives().delete()));
            }
        }
        recordRemovals(inventory, plan.removals());
    }

    /** A pruned object's entry goes only when its task has seen the object gone. */
    static void recordRemovals(Inventory inventory, List<Removal> removals) {
        for (Removal removal : removals) {
            switch (removal.fate()) {
                case FORGET -> inventory.remove(removal.id());
                case LEAVE ->
                    inventory.update(
                            removal.id(),
                            entry -> entry.with(Entry.Flag.LEFT_BEHIND, true).with(Entry.Flag.SETTLED, false));
                case POSTPONE -> inventory.update(removal.id(), entry -> entry.with(Entry.Flag.SETTLED, false));
                case PRUNE -> {}
            }
        }
    }
}
