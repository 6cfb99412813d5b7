package dev.lading.bench.faults;

import dev.lading.sandbox.proxy.Fault;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Lading's own state is deleted or damaged: first between two runs, then in the middle of an upgrade. */
final class LostState {
    private static final String GARBLED_INVENTORY = "{\"data\": {\"entries\": \"not what was stored\"}}";
    private static final String GARBLED_STATUS =
            "{\"status\": {\"history\": null, \"progress\": null, \"versionHash\": \"?\"}}";
    private static final String STRANGERS_LEASE = """
            {"spec": {"holderIdentity": "nobody", "leaseDurationSeconds": 2, "renewTime": "2999-01-01T00:00:00.000000Z"}}""";

    private enum Part {
        STATUS,
        LEASE,
        INVENTORY
    }

    private record Loss(String name, String row, Set<Part> parts, BiConsumer<Rest, Release> harm) {}

    private LostState() {}

    static List<Course> courses() {
        return Stream.of(
                        new Loss(
                                "status-deleted",
                                "ClusterVersion deleted",
                                Set.of(Part.STATUS),
                                (rest, release) -> rest.delete(release.clusterVersion())),
                        new Loss(
                                "status-damaged",
                                "ClusterVersion damaged",
                                Set.of(Part.STATUS),
                                (rest, release) -> rest.merge(release.clusterVersion() + "/status", GARBLED_STATUS)),
                        new Loss(
                                "lease-deleted",
                                "Lease deleted",
                                Set.of(Part.LEASE),
                                (rest, release) -> rest.delete(release.lease())),
                        new Loss(
                                "lease-damaged",
                                "Lease damaged",
                                Set.of(Part.LEASE),
                                (rest, release) -> rest.merge(release.lease(), STRANGERS_LEASE)),
                        new Loss(
                                "inventory-deleted",
                                "Inventory deleted",
                                Set.of(Part.INVENTORY),
                                (rest, release) -> rest.delete(release.inventory())),
                        new Loss(
                                "inventory-damaged",
                                "Inventory damaged",
                                Set.of(Part.INVENTORY),
                                (rest, release) -> rest.merge(release.inventory(), GARBLED_INVENTORY)),
                        new Loss(
                                "all-deleted",
                                "All three deleted",
                                EnumSet.allOf(Part.class),
                                (rest, release) -> Stream.of(
                                                release.clusterVersion(), release.inventory(), release.lease())
                                        .forEach(rest::delete)))
                .map(loss -> new Course(
                        loss.name(),
                        List.of(
                                new Course.Step(loss.row(), run -> betweenRuns(run, loss)),
                                new Course.Step(loss.row(), run -> duringARun(run, loss)))))
                .toList();
    }

    private static void betweenRuns(Run run, Loss loss) {
        run.expectSuccess(run.applyDirectly());
        Patience.require("the finished Job to vanish", run::hasConverged);
        harm(run, loss, "between runs");
        if (loss.parts().contains(Part.INVENTORY)) {
            run.expect(run.applyDirectly(), Set.of(3), "job-outcome");
            run.jobWasWaived();
            run.expectSuccess(run.applyDirectly("--waive=job-outcome"));
        } else {
            run.expectSuccess(run.applyDirectly());
        }
    }

    /** A Lease that names a stranger, or has lapsed and gone, may have been taken, so that run may stop. */
    private static void duringARun(Run run, Loss loss) {
        run.release().proxy().use(Aim.once(run.pick(Aim::payloadWrite), Aim::payloadWrite, _ -> {
            harm(run, loss, "during a run");
            return Fault.NONE;
        }));
        Actor actor = run.apply(run.edition());
        if (loss.parts().contains(Part.LEASE) && actor.exitCode() != 0) {
            run.expect(actor, Set.of(1), "another writer");
            run.expectSuccess(run.applyDirectly());
        } else {
            run.expectSuccess(actor);
        }
    }

    private static void harm(Run run, Loss loss, String when) {
        loss.harm().accept(run.release().stage().rest(), run.release());
        run.stateWasLost(loss.parts().contains(Part.STATUS));
        run.struck(when, 1);
    }
}
