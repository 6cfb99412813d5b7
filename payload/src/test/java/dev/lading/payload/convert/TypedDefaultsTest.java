package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Manifest;
import org.junit.jupiter.api.Test;

class TypedDefaultsTest {
    @Test
    void aClusterOperatorGetsAnEmptySpecAndKeepsItsStatus() {
        Manifest operator = Fixtures.manifest("config.openshift.io/v1", "ClusterOperator", "status: {versions: []}");

        assertThat(TypedDefaults.fill(operator)).isEqualTo(operator.edit(tree -> tree.putObject("spec")));
    }

    @Test
    void constraintsGetZeroValuesOnlyWhereTheySayNothing() {
        String given = "{allowHostPID: true, allowHostIPC: null, priority: 5}";

        var filled = TypedDefaults.fill(
                        Fixtures.manifest("security.openshift.io/v1", "SecurityContextConstraints", given))
                .tree();

        assertThat(filled.retain("allowHostPID", "allowHostIPC", "allowHostPorts", "priority", "volumes"))
                .isEqualTo(
                        Fixtures.tree(
                                "{allowHostPID: true, allowHostIPC: false, allowHostPorts: false, priority: 5, volumes: null}"));
    }

    @Test
    void onlyRbacBindingsLoseUserNames() {
        Manifest rbac = Fixtures.manifest("rbac.authorization.k8s.io/v1", "RoleBinding", "userNames: [a]");
        Manifest legacy = Fixtures.manifest("authorization.openshift.io/v1", "RoleBinding", "userNames: [a]");

        assertThat(TypedDefaults.fill(rbac).tree().has("userNames")).isFalse();
        assertThat(TypedDefaults.fill(legacy)).isSameAs(legacy);
    }
}
