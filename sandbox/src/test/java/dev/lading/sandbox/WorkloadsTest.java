package dev.lading.sandbox;

import static dev.lading.sandbox.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadsTest {
    private final Scene scene = Scene.in(Sandbox.shared());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Deployment  | replicas: 2
            DaemonSet   | minReadySeconds: 0
            StatefulSet | volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
            """)
    void theRealControllersRollOutAndReplacePods(String kind, String more) {
        for (String version : new String[] {"1", "2"}) {
            scene.apply("""
                    apiVersion: apps/v1
                    kind: %s
                    metadata: {name: app}
                    spec:
                      selector: {matchLabels: {app: app}}
                      %s
                      template:
                        metadata: {labels: {app: app}}
                        spec:
                          nodeSelector: {node-role.kubernetes.io/master: ""}
                          initContainers: [{name: init, image: example.com/init}]
                          containers: [{name: main, image: "example.com/app:%s"}]
                    """.formatted(kind, more, version));
            scene.kubectl("rollout", "status", "--timeout=120s", kind + "/app");
        }
        eventually()
                .untilAsserted(() -> assertThat(scene.get("pods", "{..containerStatuses[*].image}"))
                        .contains("app:2")
                        .doesNotContain("app:1"));
    }

    @ParameterizedTest
    @CsvSource({"none, Complete, 0", "job, Failed, 7"})
    void aJobEndsAsItIsTold(String failure, String condition, String exitCode) {
        scene.apply("""
                apiVersion: batch/v1
                kind: Job
                metadata: {name: once}
                spec:
                  backoffLimit: 0
                  template:
                    metadata:
                      annotations: {sandbox.lading.dev/fail: %s, sandbox.lading.dev/exit-code: "7", sandbox.lading.dev/delay: 100ms}
                    spec: {restartPolicy: Never, containers: [{name: main, image: example.com/once}]}
                """.formatted(failure));
        scene.waitFor("condition=" + condition, "job/once");

        assertThat(scene.get("pods", "{..state.terminated.exitCode}")).isEqualTo(exitCode);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '@fail: image-pull'                  | ImagePullBackOff  | Failed to pull image "example.com/app:1"
            '@fail: crash-loop, @exit-code: "3"' | "exitCode":3      | Back-off restarting failed container main
            '@fail: unschedulable'               | Unschedulable     | 0/1 nodes are available: 1 Insufficient cpu.
            '@fail: missing-secret'              | ContainerCreating | secret "serving-cert" not found
            '@fail: mount, @message: no disk'    | ContainerCreating | failed for volume "data" : no disk
            '@delay: soon'                       | Unschedulable     | sandbox.lading.dev/delay is "soon"
            """)
    void aFailureShowsInStatusAndEvents(String annotations, String status, String event) {
        scene.pod(annotations);

        eventually()
                .untilAsserted(
                        () -> assertThat(scene.get("pod/app", "{.status}")).contains(status));
        assertThat(scene.get("events", "{.items[*].message}")).contains(event);
    }

    @Test
    void aSlowPodIsNotReadyUntilItsDelayIsOver() {
        scene.pod("@delay: 1h");
        scene.waitFor("condition=Ready=false", "pod/app");
        assertThat(scene.get("pod/app", "{..waiting.reason}")).isEqualTo("ContainerCreating");

        scene.pod("@delay: 1ms");
        scene.waitFor("condition=Ready", "pod/app");
    }

    @Test
    void aPodWaitsForItsConfigMap() {
        scene.pod("", "volumes: [{name: data, configMap: {name: late}}]");
        scene.waitFor("condition=Ready=false", "pod/app");
        assertThat(scene.get("events", "{.items[*].message}")).contains("configmap \"late\" not found");

        scene.kubectl("create", "configmap", "late");
        scene.waitFor("condition=Ready", "pod/app");
    }

    @Test
    void aMissingSecretHoldsAPodOnlyOnRequest() {
        String volume = "volumes: [{name: data, secret: {secretName: tls}}]";
        scene.pod("@require-secrets: 'true'", volume);
        scene.waitFor("condition=Ready=false", "pod/app");
        assertThat(scene.get("events", "{.items[*].message}")).contains("secret \"tls\" not found");

        scene.pod("", volume);
        scene.waitFor("condition=Ready", "pod/app");
    }

    @Test
    void aLateBindingClaimWaitsForItsPod() {
        scene.apply("""
                {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: NS},
                 provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer}
                ---
                {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: disk},
                 spec: {storageClassName: NS, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
                """);
        eventually().until(() -> scene.get("events", "{.items[*].reason}").contains("WaitForFirstConsumer"));
        assertThat(scene.get("pvc/disk", "{.status.phase}")).isEqualTo("Pending");

        scene.pod("", "volumes: [{name: data, persistentVolumeClaim: {claimName: disk}}]");
        scene.waitFor("condition=Ready", "pod/app");
        assertThat(scene.get("pvc/disk", "{.status.phase}")).isEqualTo("Bound");
    }
}
