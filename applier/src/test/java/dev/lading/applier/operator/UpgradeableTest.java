package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gates have fixed names and speak for the whole cluster, so this has a cluster of its own. */
@Tag("slow")
class UpgradeableTest {
    private static final String OPERATORS = "/apis/config.openshift.io/v1/clusteroperators";
    private static final String GATES = """
            ---
            {apiVersion: v1, kind: Namespace, metadata: {name: openshift-config-managed}}
            ---
            {apiVersion: v1, kind: Namespace, metadata: {name: openshift-config}}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: admin-gates, namespace: openshift-config-managed}
            data: {ack-4.1-old-apis: Old APIs go.}
            """;

    @Test
    void followsAdminGatesAndClusterOperators(@TempDir Path folder) {
        try (Sandbox own = Sandbox.start(
                        SandboxOptions.defaults().withControllerManager(false).withStandIn(false));
                Scene scene = new Scene(folder, new Bed(own))) {
            scene.run(scene.release("4.1.0", GATES));
            scene.reaches("4.1.0");
            awaitReason(scene, "AdminAckRequired", "Old APIs go.");

            scene.bed.api.create(
                    OPERATORS,
                    Terse.json(
                            "{apiVersion: 'config.openshift.io/v1', kind: 'ClusterOperator', metadata: {name: 'disks'}, spec: {}}"));
            reportUpgradeable(scene, "False");
            awaitReason(scene, "MultipleReasons", "Disks are full.");

            own.kubectl(
                            "create",
                            "configmap",
                            "admin-acks",
                            "-n",
                            "openshift-config",
                            "--from-literal=ack-4.1-old-apis=true")
                    .orThrow();
            awaitReason(scene, "ClusterOperatorsNotUpgradeable", "cluster operator disks");

            reportUpgradeable(scene, "True");
            scene.lacks("Upgradeable");
        }
    }

    private static void awaitReason(Scene scene, String reason, String words) {
        scene.until(
                reason,
                () -> scene.bed
                        .status()
                        .condition("Upgradeable")
                        .orElseThrow()
                        .reason()
                        .equals(reason));
        assertThat(scene.condition("Upgradeable", "False", "").message()).contains(words);
    }

    private static void reportUpgradeable(Scene scene, String status) {
        scene.bed.api.patch(OPERATORS + "/disks/status", "test", Terse.json("""
                {status: {conditions: [{type: 'Upgradeable', status: '%s', reason: 'Space',
                  message: 'Disks are full.', lastTransitionTime: '2020-01-01T00:00:00Z'}]}}""", status));
    }
}
