package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.options.Check;
import dev.lading.applier.updates.Choice;
import dev.lading.applier.updates.Requests;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutageTest extends SceneTest {
    @Test
    void aRegistryAndAnUpdateServiceThatStallHoldUpNoRepair() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String host = "127.0.0.1:" + silent.getLocalPort();
            Replica replica = scene.run(scene.release("1.0.0", ""));
            scene.reaches("1.0.0");

            scene.requests.waiving(Set.of(Check.SIGNATURE)).toImage(host + "/shop:2");
            scene.condition("ReleaseAccepted", "Unknown", "Retrieving");
            scene.requests.subscribe("http://" + host + "/graph", "stable");
            scene.edit("settings", "kubectl-edit", "edited");
            scene.holds("settings", "1.0.0");
            scene.requests.clear();

            scene.condition("ReleaseAccepted", "True", "1.0.0");
            assertThat(replica.operator.healthy()).isTrue();
        }
    }

    @Test
    void keepsTheLastGraphWhileTheServiceFailsAndCallsAnUnknownVersionInvalid() {
        Path graph = Scene.file(
                scene.folder.resolve("graph.json"),
                Terse.json(
                                "{nodes: [{version: '1.0.0', payload: 'a'}, {version: '1.1.0', payload: 'b'}], edges: [[0, 1]]}")
                        .toString());
        scene.run(scene.release("1.0.0", ""));
        scene.reaches("1.0.0");
        scene.requests.subscribe(graph.toString(), "stable");
        scene.condition("RetrievedUpdates", "True", "");

        Scene.file(graph, "<html>");
        assertThat(scene.condition("RetrievedUpdates", "False", "not JSON").reason())
                .isEqualTo("ResponseInvalid");
        assertThat(Requests.choices(bed.status())).map(Choice::version).containsExactly("1.1.0");
        assertThatThrownBy(() -> scene.requests.to("7.0.0")).hasMessageContaining("the choices are 1.1.0");
        scene.patchVersion("{spec: {desiredUpdate: {version: '7.0.0'}}}");

        scene.condition("Invalid", "True", "7.0.0");
        scene.condition("Progressing", "False", "Stopped at 1.0.0: the cluster version is invalid");
    }

    @Test
    @Tag("slow")
    void outlivesAnOutageOfTheApiServerAndTheLossOfItsCrd(@TempDir Path folder) {
        try (Sandbox own = Sandbox.start(
                        SandboxOptions.defaults().withControllerManager(false).withStandIn(false));
                Scene alone = new Scene(folder, new Bed(own))) {
            Replica replica = alone.run(
                    own.kubeconfig(),
                    alone.bed.options().leaseDuration(Duration.ofSeconds(3)),
                    alone.release("1.0.0", ""));
            alone.reaches("1.0.0");

            own.stopControlPlane();
            alone.until("it notices", () -> replica.reasons().contains("WillRetry"));
            assertThat(replica.operator.healthy()).isTrue();
            own.startControlPlane();
            alone.edit("settings", "kubectl-edit", "edited");
            alone.holds("settings", "1.0.0");
            own.kubectl("delete", "crd", "clusterversions.config.openshift.io", "--wait=false")
                    .orThrow();

            alone.until("it is put back", () -> replica.reasons().contains("StateRestored"));
            alone.reaches("1.0.0");
        }
    }
}
