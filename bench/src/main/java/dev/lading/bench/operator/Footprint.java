package dev.lading.bench.operator;

import dev.lading.payload.Durations;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The memory and CPU of the operator that installed a real release, and of its standby. */
final class Footprint {
    private final Stage stage;
    private final String name;
    private final Duration every;
    private final Stage.Replica leader;
    private final Stage.Replica standby;

    /** @param every the time between two samples, and between two edits */
    Footprint(Stage stage, Path payload, Duration every) throws IOException, InterruptedException {
        stage.sandbox
                .kubectl(
                        "apply",
                        "-f",
                        payload.resolveSibling("openshift-prerequisites.yaml").toString())
                .orThrow();
        this.stage = stage;
        this.name = payload.getFileName().toString();
        this.every = every;
        this.leader = stage.start(payload, "Completed");
        this.standby = stage.start(payload, "StandingBy");
        Thread.sleep(Stage.SETTLING);
    }

    void rest(Duration time) throws InterruptedException {
        Instant since = Instant.now();
        Meter resting = new Meter(leader);
        Meter standing = new Meter(standby);
        while (since.plus(time).isAfter(Instant.now())) {
            Thread.sleep(every);
            resting.sample();
            standing.sample();
        }
        resting.report(name + " at rest");
        standing.report("Its standby");
        Stage.report("Writes beside the Lease at rest", "%d", stage.writesBesideTheLease(since));
    }

    void drift(Duration time) throws InterruptedException {
        List<ObjectMeta> victims = victims();
        Meter drifting = new Meter(leader);
        Instant end = Instant.now().plus(time);
        for (int edit = 0; end.isAfter(Instant.now()); edit++) {
            disturb(victims.get(edit % victims.size()));
            Thread.sleep(every);
            drifting.sample();
        }
        drifting.report(name + " with an edit every " + Durations.format(every));
    }

    /** Freezes the leader until its standby leads, and then ends that one, so that the first plans the release anew. */
    void loseTheLease() throws InterruptedException {
        long losses = leader.timesSaid("LeaseLost");
        leader.signal("STOP");
        Stage.until("the standby leads", () -> standby.said("Leading"));
        leader.signal("CONT");
        Stage.until("the leader stands by", () -> leader.timesSaid("LeaseLost") > losses);
        Thread.sleep(Stage.SETTLING);
        double deposed = leader.residentMegabytes();
        double successor = standby.residentMegabytes();

        standby.process().destroy();
        standby.process().waitFor();
        disturb(victims().getFirst());
        Thread.sleep(Stage.SETTLING);
        Stage.report(
                "After a loss of the Lease, " + Stage.SETTLING.toSeconds() + " s later",
                "resident %.0f MB standing by, %.0f leading again; its successor %.0f",
                deposed,
                leader.residentMegabytes(),
                successor);
    }

    private void disturb(ObjectMeta victim) throws InterruptedException {
        stage.disturb(victim.getNamespace(), victim.getName(), false);
    }

    private List<ObjectMeta> victims() {
        return stage
                .sandbox
                .client()
                .configMaps()
                .inAnyNamespace()
                .withLabel("lading.dev/release")
                .list()
                .getItems()
                .stream()
                .filter(found -> !found.getData().isEmpty()
                        && !found.getMetadata().getAnnotations().containsKey("release.openshift.io/create-only"))
                .map(ConfigMap::getMetadata)
                .toList();
    }
}
