package dev.lading.bench.operator;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;

/** What the operator writes while it holds a release. */
final class Rest {
    private static final String EVERYTHING = "configmaps,clusterversions";

    private Rest() {}

    static void measure(Stage stage, int objects, Duration time) throws IOException, InterruptedException {
        stage.start(stage.generate(objects), "Completed");
        Thread.sleep(Stage.SETTLING);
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

    private static Set<String> resourceVersions(Stage stage) {
        return stage.sandbox
                .kubectl("get", EVERYTHING, "-A", "-o", "custom-columns=:.metadata.uid,:.metadata.resourceVersion")
                .orThrow()
                .lines()
                .collect(Collectors.toSet());
    }
}
