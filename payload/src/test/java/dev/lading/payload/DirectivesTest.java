package dev.lading.payload;

import static dev.lading.payload.Fixtures.annotated;
import static dev.lading.payload.Fixtures.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectivesTest {
    @Test
    void readsEveryAnnotation() {
        Manifest manifest = manifest(annotated("a", """
                lading.dev/depends-on: "Job/migrate, Widget.example.com/other/w\\nClusterRole/system:x",
                lading.dev/ready-when: condition=Degraded=false,
                lading.dev/instances-ready-when: "status.parts[name=db].phase=Running",
                lading.dev/wait: "false", lading.dev/timeout: 2m, lading.dev/recreate: "true", lading.dev/keep: "true",
                lading.dev/ignore-fields: 'spec.replicas, data["a,b"]',
                release.openshift.io/create-only: "true", release.openshift.io/delete: "true"
                """));
        assertThat(Directives.of(manifest))
                .isEqualTo(new Directives(
                        List.of(
                                new Reference("Job", "", "", "migrate"),
                                new Reference("Widget", "example.com", "other", "w"),
                                new Reference("ClusterRole", "", "", "system:x")),
                        new ReadyRule.Condition("Degraded", "False"),
                        new ReadyRule.Field(FieldPath.parse("status.parts[name=db].phase"), "Running"),
                        false,
                        Duration.ofMinutes(2),
                        List.of(FieldPath.parse("spec.replicas"), FieldPath.parse("data['a,b']")),
                        true,
                        true,
                        true,
                        true));
    }

    @Test
    void reportsEveryBadValueAtOnce() {
        Manifest manifest = manifest(annotated("a", """
                lading.dev/run-level: early, lading.dev/depends-on: migrate, lading.dev/ready-when: Ready,
                lading.dev/wait: "no", lading.dev/timeout: "90", release.openshift.io/delete: "false"
                """));
        assertThat(Fixtures.refusal(() -> Directives.of(manifest)))
                .hasSize(6)
                .first()
                .extracting(Finding::field)
                .isEqualTo("metadata.annotations[\"lading.dev/run-level\"]");
    }

    @Test
    void aBareNameMeansTheSameNamespaceOrClusterScope() {
        List<Manifest> manifests = Fixtures.read(
                        annotated("a", "lading.dev/depends-on: 'ConfigMap/b, Namespace/app'") + """
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: other}}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: app}}
                ---
                {apiVersion: v1, kind: Namespace, metadata: {name: app}}
                """)
                .manifests();
        assertThat(Dependencies.resolve(manifests))
                .isEqualTo(Map.of(
                        manifests.get(0).id(),
                        List.of(manifests.get(2).id(), manifests.get(3).id())));
    }

    @ParameterizedTest
    @CsvSource({
        "sub/0000_20_dns-operator_01_rbac.yaml, '', 20, dns-operator, true",
        "0000_05_namespace.yaml, '', 5, '', true",
        "0000_20_dns_x/rbac.yaml, '', 50, '', false",
        "rbac.yaml, 'lading.dev/run-level: \"7\", lading.dev/component: dns', 7, dns, false",
        "0000_20_dns_rbac.yaml, 'lading.dev/run-level: \"30\"', 30, dns, true"
    })
    void aSlotComesFromAnnotationsThenTheFileName(
            String file, String annotations, int level, String component, boolean levelled) {
        assertThat(Slot.of(Fixtures.files(file, annotated("a", annotations))
                        .manifests()
                        .getFirst()))
                .isEqualTo(new Slot(level, component, levelled));
    }
}
