package dev.lading.applier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the server says beside a plain yes or no. */
class ServerRepliesTest {
    private static final String SERVICE = """
            apiVersion: v1
            kind: Service
            metadata: {name: %s}
            spec: {clusterIP: None, externalName: elsewhere.example}
            """;

    @AutoClose
    private final Bed bed = new Bed();

    @Test
    void aWarningIsInThePlanAndIsToldOncePerRun() {
        var payload = bed.payload("1.0.0", "a.yaml", SERVICE.formatted("a"), "b.yaml", SERVICE.formatted("b"));
        String warning = "the server warns: spec.externalName is ignored when spec.type is not \"ExternalName\"";

        assertThat(bed.plan(payload).changes())
                .hasSize(2)
                .allSatisfy(change -> assertThat(change.notes()).containsExactly(warning));
        bed.complete(payload);
        assertThat(bed.heard(Event.Notice.class))
                .singleElement()
                .extracting(Event.Notice::message)
                .asString()
                .endsWith(warning);
    }

    @Test
    void aCrdThatIsNeverEstablishedHoldsUpNoOther() {
        String crd = """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %1$s.$N.example}
                spec:
                  group: $N.example
                  scope: Namespaced
                  names: {plural: %1$s, kind: %2$s}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                """;
        bed.kubectl(crd.formatted("firsts", "Taken"), "create", "-f", "-");
        bed.kubectl("", "wait", "--for=condition=Established", "crd/firsts.$N.example");
        String instance = "{apiVersion: $N.example/v1, kind: %s, metadata: {name: one}}";

        Outcome outcome = bed.apply(bed.payload(
                "1.0.0",
                "a.yaml",
                crd.formatted("seconds", "Taken") + "---\n" + instance.formatted("Taken"),
                "b.yaml",
                crd.formatted("bolts", "Bolt") + "---\n" + instance.formatted("Bolt"),
                "c.yaml",
                crd.formatted("nuts", "Nut") + "---\n" + instance.formatted("Nut")));

        assertThat(outcome.result()).isEqualTo(Outcome.Result.FAILED);
        assertThat(outcome.message()).contains("seconds.", "already in use");
        assertThat(bed.api.find(bed.path("$N.example/v1", "bolts", "one"))).isPresent();
        assertThat(bed.api.find(bed.path("$N.example/v1", "nuts", "one"))).isPresent();
    }

    @Test
    void anErrorOfTheDryRunThatQuotesASecretIsRedacted() {
        var payload = bed.payload(
                "1.0.0", "a.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: fault proxy}}");
        Faults failing = request -> request.uri().toString().contains("dryRun") ? Fault.INTERNAL_ERROR : Fault.NONE;

        assertThatThrownBy(
                        () -> bed.applyThrough(failing, payload, bed.options().timeout(Duration.ofSeconds(1))))
                .hasMessageContaining("answered 500")
                .hasMessageNotContaining("fault proxy");
    }

    @Test
    void anObjectThatEtcdCannotStoreFailsWithoutRetries() {
        String role = """
                apiVersion: rbac.authorization.k8s.io/v1
                kind: Role
                metadata: {name: %s}
                rules: [{apiGroups: [""], resources: [pods], verbs: [get], resourceNames: [%s]}]
                """;
        Outcome outcome = bed.apply(bed.payload(
                "1.0.0",
                "past-etcd.yaml",
                role.formatted("past-etcd", "x".repeat(1_800_000)),
                "past-its-client.yaml",
                role.formatted("past-its-client", "x".repeat(2_500_000))));

        assertThat(outcome.result()).isEqualTo(Outcome.Result.FAILED);
        assertThat(bed.heard(Event.Failed.class)).hasSize(2);
        assertThat(bed.heard(Event.Retried.class)).isEmpty();
    }
}
