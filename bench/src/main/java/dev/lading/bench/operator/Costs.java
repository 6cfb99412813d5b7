package dev.lading.bench.operator;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What the operator writes and uses while it holds a release. */
final class Costs {
    /** For the last status, the first lists and the collection after an install. */
    private static final Duration SETTLING = Duration.ofSeconds(30);

    private static final String EVERYTHING = "configmaps,clusterversions";

    private Costs() {}

    static void rest(Stage stage, int objects, Duration time) throws IOException, InterruptedException {
        stage.start(stage.generate(objects), "Completed");
        Thread.sleep(SETTLING);
        Instant since = Instant.now();
        Set<String> before = resourceVersions(stage);
        Thread.sleep(time);
        Stage.report(
                "At rest for " + time.toSeconds() + " s with " + objects + " objects",
                "%d resourceVersions moved, %d writes beside the Lease",
                resourceVersions(stage).stream()
                        .filter(now -> !before.contains(now))
                        .count(),
                stage.writesBesideTheLease(since));
    }

    /** The operator that is measured is the one that installed the release. */
    static void footprint(Stage stage, Path payloads, String name, Duration rest, Duration drift, Duration every)
            throws IOException, InterruptedException {
        stage.sandbox
                .kubectl(
                        "apply",
                        "-f",
                        payloads.resolve("openshift-prerequisites.yaml").toString())
                .orThrow();
        Stage.Replica leader = stage.start(payloads.resolve(name), "Completed");
        Stage.Replica standby = stage.start(payloads.resolve(name), "StandingBy");
        Thread.sleep(SETTLING);

        Instant since = Instant.now();
        Meter resting = new Meter(leader);
        Meter standing = new Meter(standby);
        while (since.plus(rest).isAfter(Instant.now())) {
            Thread.sleep(every);
            resting.sample();
            standing.sample();
        }
        resting.report(name + " at rest");
        standing.report("Its standby");
        Stage.report("Writes beside the Lease at rest", "%d", stage.writesBesideTheLease(since));

        List<ConfigMap> victims = stage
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
                .toList();
        Meter drifting = new Meter(leader);
        Instant end = Instant.now().plus(drift);
        for (int edit = 0; end.isAfter(Instant.now()); edit++) {
            ObjectMeta victim = victims.get(edit % victims.size()).getMetadata();
            stage.disturb(victim.getNamespace(), victim.getName(), false);
            Thread.sleep(every);
            drifting.sample();
        }
        drifting.report(name + " with an edit every " + every.toSeconds() + " s");
    }

    private static Set<String> resourceVersions(Stage stage) {
        return stage.sandbox
                .kubectl("get", EVERYTHING, "-A", "-o", "custom-columns=:.metadata.uid,:.metadata.resourceVersion")
                .orThrow()
                .lines()
                .collect(Collectors.toSet());
    }

    private static final class Meter {
        private final Stage.Replica replica;
        private final long start = System.nanoTime();
        private final double cpuBefore;
        private final List<Double> megabytes = new ArrayList<>();

        Meter(Stage.Replica replica) {
            this.replica = replica;
            this.cpuBefore = replica.cpuSeconds();
            sample();
        }

        void sample() {
            megabytes.add(replica.residentMegabytes());
        }

        void report(String what) {
            double seconds = (System.nanoTime() - start) / 1e9;
            Stage.report(
                    what + ", " + Math.round(seconds) + " s",
                    "resident %.0f MB at first, %.0f at last, %.0f at most; %.2f%% of a core",
                    megabytes.getFirst(),
                    megabytes.getLast(),
                    Collections.max(megabytes),
                    100 * (replica.cpuSeconds() - cpuBefore) / seconds);
        }
    }
}
