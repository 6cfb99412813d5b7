package dev.lading.sandbox;

import static dev.lading.sandbox.Scene.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class OperatorsTest {
    private final Scene scene = Scene.in(Sandbox.shared());
    private final String operator = "clusteroperator/" + scene.namespace();

    @BeforeAll
    static void installTheCrdAfterTheStandInHasStarted() {
        installCrd(Sandbox.shared());
    }

    static void installCrd(Sandbox sandbox) {
        new Scene(sandbox, "default").apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: clusteroperators.config.openshift.io}
                spec:
                  group: config.openshift.io
                  scope: Cluster
                  names: {kind: ClusterOperator, plural: clusteroperators}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """);
        eventually().until(() -> sandbox.kubectl("get", "clusteroperators").exitCode() == 0);
    }

    @Test
    void reportsTheExpectedVersionsAndKeepsTheOldOnesWhileItUpdates() {
        expect("operator=1.0.0,other=2", "");
        scene.waitFor("condition=Available", operator);
        assertThat(scene.get(operator, "{.status.versions[*].version}")).isEqualTo("1.0.0 2");

        expect("operator=1.1.0", "sandbox.lading.dev/delay: 1h");
        scene.waitFor("condition=Progressing", operator);
        assertThat(scene.get(operator, "{.status.versions[*].version}")).isEqualTo("1.0.0 2");

        expect("operator=1.1.0", "");
        scene.waitFor("condition=Progressing=false", operator);
        assertThat(scene.get(operator, "{.status.versions[*].version}")).isEqualTo("1.1.0");
    }

    @Test
    void degradesWithAMessageAndRecovers() {
        expect("operator=1", "sandbox.lading.dev/fail: degraded, sandbox.lading.dev/message: the disk is full");
        scene.waitFor("condition=Degraded", operator);
        assertThat(scene.get(operator, "{.status.conditions[?(@.type=='Degraded')].message}"))
                .isEqualTo("the disk is full");

        expect("operator=1", "");
        scene.waitFor("condition=Degraded=false", operator);
    }

    private void expect(String versions, String annotations) {
        scene.apply("""
                apiVersion: config.openshift.io/v1
                kind: ClusterOperator
                metadata: {name: NS, annotations: {lading.dev/expected-versions: "%s", %s}}
                spec: {}
                """.formatted(versions, annotations));
    }
}
