package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.kube.Meta;
import dev.lading.payload.Json;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Programs;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** The real {@code oc} and {@code kubectl}, under Lading's CRDs. They need the release to be named version. */
@Tag("tools")
class OcTest {
    private static final String OPERATOR = """
            ---
            apiVersion: config.openshift.io/v1
            kind: ClusterOperator
            metadata: {name: shop}
            spec: {}
            status: {versions: [{name: operator, version: %s}]}
            """;

    @AutoClose
    private final Shelf shelf = new Shelf();

    @AutoClose
    final Sandbox sandbox = Sandbox.start(SandboxOptions.defaults().withControllerManager(false));

    void installCrds() {}

    private String oc(String... arguments) {
        List<String> command = new ArrayList<>(List.of(Programs.find("oc").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of(
                "--kubeconfig=" + sandbox.kubeconfig(),
                "--cache-dir=" + sandbox.directory().resolve("oc")));
        return CommandResult.run(command, "").orThrow();
    }

    @Test
    void readsAndDrivesTheRelease(@TempDir Path folder) {
        installCrds();
        try (Scene scene = new Scene(folder, new Bed(sandbox, "version"))) {
            String one = shelf.push(scene, "1.0.0", OPERATOR.formatted("1.0.0"));
            String two = shelf.publish(scene, "1.1.0", OPERATOR.formatted("1.1.0"), "1.0.0");
            String risky = shelf.push(scene, "1.1.5", "");
            String unsigned = shelf.push(scene, "1.3.0", OPERATOR.formatted("1.3.0"));
            Path graph = Path.of(Shelf.graph(scene, one, two, risky));
            ObjectNode risks = (ObjectNode) Json.MAPPER.readTree(graph);
            risks.setAll(Terse.json("""
                    {conditionalEdges: [{edges: [{from: '1.0.0', to: '1.1.5'}], risks: [{name: 'Disks', url: 'https://example.invalid/disks',
                      message: 'Disks fill.', matchingRules: [{type: 'Novel', novel: 1}]}]}]}"""));
            Scene.file(graph, risks.toString());
            Replica replica = scene.run(folder.resolve("1.0.0"), shelf.key);
            scene.until("a ClusterVersion", () -> scene.bed.status() != null);

            sandbox.kubectl("wait", "--for=condition=Available", "clusterversion/version")
                    .orThrow();
            assertThat(oc("get", "clusterversion"))
                    .containsPattern("version +1.0.0 +True +False .*Cluster version is 1.0.0");
            assertThat(oc("get", "clusteroperators")).containsPattern("shop +1.0.0 +True");
            scene.requests.subscribe(graph.toString(), null);
            oc("adm", "upgrade", "channel", "stable", "--allow-explicit-channel");
            scene.condition("RetrievedUpdates", "True", "");
            scene.lacks("Upgradeable");
            assertThat(oc("adm", "upgrade", "--include-not-recommended"))
                    .contains("Channel: stable", two, "Disks fill.");
            scene.turns(replica);
            String resting = Meta.resourceVersion(scene.bed.status().tree());
            Instant since = Instant.now();
            scene.turns(replica);
            assertThat(Meta.resourceVersion(scene.bed.status().tree())).isEqualTo(resting);
            assertThat(Bed.writes(sandbox, since))
                    .allMatch(write -> write.resource().equals("leases"));

            oc("adm", "upgrade", "--to", "1.1.0");
            scene.reaches("1.1.0");
            oc("adm", "upgrade", "--to-image", unsigned, "--allow-explicit-upgrade");
            scene.condition("ReleaseAccepted", "False", "cannot be verified");
            assertThat(oc("adm", "upgrade")).contains("ReleaseAccepted=False");
            oc("adm", "upgrade", "--clear");
            scene.condition("ReleaseAccepted", "True", "1.1.0");
            oc("adm", "upgrade", "--to-image", unsigned, "--allow-explicit-upgrade", "--force");
            scene.reaches("1.3.0");
            assertThat(scene.bed.status().history().getFirst().acceptedRisks())
                    .contains("Forced through blocking failures", "Waived signature", "Waived skipped-minor");

            scene.requests.pause();
            scene.condition("Paused", "True", "");
            scene.requests.to("1.1.0");
            scene.requests.resume();
            scene.condition("ReleaseAccepted", "False", "downgrade");
        }
    }
}
