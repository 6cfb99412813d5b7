package dev.lading.applier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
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
