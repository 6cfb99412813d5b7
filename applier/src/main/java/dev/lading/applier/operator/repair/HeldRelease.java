package dev.lading.applier.operator.repair;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.operator.records.SpecSelection;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Attempt;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Decisions;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.state.WriterLease;
import dev.lading.applier.status.Phase;
import java.time.Duration;
import java.util.List;

/**
 * A completed release, cut down to what keeping it needs: no live object and no manifest that was not selected.
 *
 * @param cluster whose API checks the Lease before each write
 */
public record HeldRelease(
        Cluster cluster,
        Desired desired,
        boolean usesCapabilities,
        SpecSelection selection,
        Inventory inventory,
        Options options,
        Redactor redactor) {

    public static HeldRelease of(Cluster cluster, Plan plan, Inventory inventory, WriterLease lease) {
        Desired all = plan.desired();
        Desired kept = new Desired(
                all.release(),
                all.versionHash(),
                all.verified(),
                List.of(),
                all.policy(),
                all.namespace(),
                all.objects(),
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
                plan.redactor());
    }

    /** Made anew for each decision, since it remembers which autoscalers there are. */
    Decisions decisions() {
        return new Decisions(cluster, desired, new Installed(inventory, null), options);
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
}
