package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.mounting;
import static dev.lading.applier.fixtures.Yaml.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Yaml;
import dev.lading.applier.plan.Removal;
import dev.lading.payload.ObjectId;
import dev.lading.registry.Loaded;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pruning takes nothing from under what goes on running. */
class StillInUseTest {
    @AutoClose
    final Bed bed = new Bed();

    @ParameterizedTest
    @ValueSource(strings = {"rollingUpdate: {partition: 1}", "type: OnDelete"})
    void whatOldPodsMountIsPrunedOnlyOnceTheyAreReplaced(String strategy) {
        bed.complete(database("1.0.0", "old", strategy));
        Loaded canary = database("1.0.1", "new", strategy);

        assertThat(bed.complete(canary).pruned()).isEmpty();
        assertThat(bed.complete(canary).pruned()).isEmpty();

        Loaded everywhere = database("1.0.2", "new", "type: RollingUpdate, rollingUpdate: {partition: 0}");
        bed.complete(everywhere);
        bed.complete(everywhere);
        assertThat(bed.configMap("old")).isEmpty();
    }

    @Test
    void whatIsKeptKeepsItsBackendsClassesAndEndpoints() {
        String kept = "annotations: {lading.dev/keep: 'true'}";
        String dropped = """
            ---
            {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: door, %1$s}, spec: {ingressClassName: $N,
             rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: outside, port: {number: 80}}}}]}}]}}
            ---
            {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: $N}, spec: {controller: example.com/door}}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: outside}, spec: {ports: [{port: 80}]}}
            ---
            {apiVersion: v1, kind: Endpoints, metadata: {name: outside}}
            ---
            {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, endpoints: [],
             metadata: {name: outside-1, labels: {kubernetes.io/service-name: outside}}}
            ---
            {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: $N}, handler: runc}
            """.formatted(kept)
                + deployment("idle", "lading.dev/keep: 'true'", "replicas: 0", "")
                        .replace("containers:", "runtimeClassName: $N, containers:");
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(8) + dropped + service("unused")));

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", ballast(8))).pruned())
                .extracting(ObjectId::name)
                .containsExactly("unused");
    }

    @Test
    void anApiServiceStaysForAnInstanceThatItServes() {
        String served = """
            ---
            {apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.$N.example.com},
             spec: {group: $N.example.com, version: v1, groupPriorityMinimum: 1000, versionPriority: 100}}
            """ + Yaml.widgetCrd(Yaml.version("v1", true)) + Yaml.widget("v1", "name: w", "");
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(3) + served));

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", ballast(3))).leftBehind())
                .extracting(Removal::reason)
                .contains(bed.text("Widget $N/w needs it"));
    }

    @Test
    void aDroppedSecretsValueIsStillMasked() {
        String secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {key: m4rker-value-77}}";
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(1) + secret));

        assertThat(bed.plan(bed.payload("1.0.1", "all.yaml", ballast(1)))
                        .redactor()
                        .redact("bad m4rker-value-77"))
                .isEqualTo("bad ***");
    }

    private Loaded database(String version, String settings, String strategy) {
        String set = deployment("db", "", "replicas: 2, updateStrategy: {" + strategy + "}", "")
                .replace("Deployment", "StatefulSet");
        return bed.payload(
                version, "all.yaml", configMap(settings, "") + mounting("configMap: {name: " + settings + "}", set));
    }
}
