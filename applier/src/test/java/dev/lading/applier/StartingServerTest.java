package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.Phase;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class StartingServerTest {
    @Test
    void aServerThatIsStillStartingIsNotTakenForAnEmptyCluster() {
        try (Sandbox sandbox = Sandbox.start(
                        SandboxOptions.defaults().withControllerManager(false).withStandIn(false));
                Bed bed = new Bed(sandbox)) {
            Loaded payload =
                    bed.payload("1.0.0", "all.yaml", widgetCrd(version("v1", true)) + widget("v1", "name: w", ""));
            bed.complete(payload);
            sandbox.stopControlPlane();
            CompletableFuture<Void> started =
                    CompletableFuture.runAsync(sandbox::startControlPlane, Thread::startVirtualThread);

            Plan plan = await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofMillis(5))
                    .ignoreExceptions()
                    .until(
                            () -> {
                                try (Lading lading = Lading.connect(ClusterAddress.of(sandbox.kubeconfig()), _ -> {})) {
                                    return lading.plan(
                                            () -> payload, bed.options().build());
                                }
                            },
                            Objects::nonNull);
            started.join();

            assertThat(plan.phase()).isEqualTo(Phase.RECONCILING);
            assertThat(plan.writes()).isEmpty();
        }
    }
}
