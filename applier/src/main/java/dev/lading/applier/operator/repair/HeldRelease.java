package dev.lading.applier.operator.repair;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Target;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.operator.records.SpecSelection;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Attempt;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Decisions;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Entry;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.Phase;
import dev.lading.payload.Kinds;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A release, cut down to what keeping it needs: no live object and no manifest that was not selected.
 *
 * @param cluster whose API checks the Lease before each write
 * @param completed false while the update to it is unfinished
 */
public record HeldRelease(
        Cluster cluster,
        Desired desired,
        boolean usesCapabilities,
        SpecSelection selection,
        Inventory inventory,
        Options options,
        Redactor redactor,
        boolean completed) {

    public static HeldRelease completed(Cluster cluster, Plan plan, Inventory inventory, WriterLease lease) {
        return of(cluster, plan, plan.desired().objects(), inventory, lease, true);
    }

    /** Only once the plan's intent is in its inventory, since that tells what still waits for its level. */
    public static HeldRelease unfinished(Cluster cluster, Plan plan, WriterLease lease) {
        List<Target> managed = plan.changes().stream()
                .filter(change -> change.action() != Action.UNMANAGED)
                .map(Change::target)
                .filter(target -> !target.directives().delete())
                .toList();
        return of(cluster, plan, managed, plan.installed().inventory(), lease, false);
    }

    private static HeldRelease of(
            Cluster cluster,
            Plan plan,
            List<Target> targets,
            Inventory inventory,
            WriterLease lease,
            boolean completed) {
        Desired all = plan.desired();
        Desired kept = new Desired(
                all.release(),
                all.versionHash(),
                all.verified(),
                List.of(),
                all.policy(),
                all.namespace(),
                targets,
                List.of(),
                List.of(),
                all.capabilities(),
                all.implicitCapabilities());
        return new HeldRelease(
                cluster.using(cluster.api().once().guardedBy(lease::check)),
                kept,
                all.usesCapabilities(),
                SpecSelection.of(plan),
                inventory,
                plan.options(),
                plan.redactor(),
                completed);
    }

    /** Whether the cluster has had this very content from Lading, so that writing it again gets ahead of no run level. */
    boolean isDelivered(Target target) {
        return completed
                || written(target)
                        .filter(entry -> !entry.is(Entry.Flag.PENDING))
                        .isPresent();
    }

    /**
     * Whether the last release had this very content, and the update only means to put it back. A Secret's hash leaves
     * its values out, and so cannot tell.
     */
    boolean isCarriedOver(Target target) {
        return !target.id().is(Kinds.SECRET)
                && written(target).filter(entry -> entry.is(Entry.Flag.SETTLED)).isPresent();
    }

    /** The object as it was after the write of this content. */
    Entry.Observed recorded(Target target) {
        return written(target)
                .filter(entry -> !entry.is(Entry.Flag.PENDING))
                .map(Entry::observed)
                .orElse(Entry.Observed.NEVER);
    }

    /** Made anew for each decision, since it remembers which autoscalers there are. Until an update completes, one that it drops still counts. */
    Decisions decisions() {
        return new Decisions(
                cluster,
                desired,
                new Installed(inventory, null),
                completed ? options : options.toBuilder().waits(false).build());
    }

    /** The plan of one repair. */
    Plan repairing(Change change, Duration timeout) {
        return new Plan(
                desired,
                new Installed(inventory, null),
                options.toBuilder().waits(false).timeout(timeout).build(),
                new Attempt(Phase.RECONCILING, false, options.waivers()),
                List.of(change),
                List.of(),
                List.of(),
                List.of(),
                redactor,
                System.nanoTime());
    }

    private Optional<Entry> written(Target target) {
        return inventory.find(target.id()).filter(entry -> entry.hash().equals(target.hash()));
    }
}
