package dev.lading.applier.health;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.ReadyRule;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HealthTest {
    private static final GroupKind WIDGET = new GroupKind("example.test", "Widget");
    private static final String METADATA =
            "{name: 'x', generation: 2, managedFields: [{time: '2027-01-01T10:00:00Z', fieldsV1: {'f:spec': {}}}]}";

    private static JsonNode live(String spec, String status) {
        return json(
                "{metadata: %s, spec: {%s}, status: {%s}}",
                METADATA, Objects.toString(spec, ""), Objects.toString(status, ""));
    }

    private static String word(Verdict verdict) {
        return switch (verdict) {
            case Verdict.Waiting waiting -> waiting.reason();
            case Verdict.Failed failed -> "Failed " + failed.reason();
            default -> verdict.getClass().getSimpleName();
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Deployment  |              | replicas: 1, updatedReplicas: 1, availableReplicas: 1 | Ready
            Deployment  |              | replicas: 2, updatedReplicas: 1, availableReplicas: 1 | RollingOut
            Deployment  |              | replicas: 2, updatedReplicas: 1, availableReplicas: 2 | RollingOut
            Deployment  |              | replicas: 1, updatedReplicas: 1                       | RollingOut
            Deployment  | replicas: 0  |                                                       | Ready
            Deployment  | replicas: 0  | replicas: 1                                           | RollingOut
            Deployment  | paused: true | replicas: 1, availableReplicas: 1                     | NoRule
            Deployment  | | conditions: [{type: 'ReplicaFailure', status: 'True'}]             | ReplicaFailure
            Deployment  | | conditions: [{type: 'Progressing', reason: 'ProgressDeadlineExceeded', lastUpdateTime: '2027-01-01T10:00:09Z'}] | Failed WorkloadNotProgressing
            Deployment  | | conditions: [{type: 'Progressing', reason: 'ProgressDeadlineExceeded', lastUpdateTime: '2027-01-01T10:00:00Z'}] | RollingOut
            DaemonSet   | |                                                                    | Ready
            DaemonSet   | | desiredNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 2 | RollingOut
            DaemonSet   | | desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 1 | RollingOut
            DaemonSet   | updateStrategy: {type: 'OnDelete'} | desiredNumberScheduled: 2, numberAvailable: 2 | Ready
            StatefulSet | replicas: 3 | replicas: 3, readyReplicas: 3, updatedReplicas: 1      | RollingOut
            StatefulSet | replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}} | replicas: 3, readyReplicas: 3, updatedReplicas: 1 | Ready
            StatefulSet | updateStrategy: {type: 'OnDelete'} | replicas: 1, readyReplicas: 1   | Ready
            StatefulSet | minReadySeconds: 5 | replicas: 1, readyReplicas: 1, updatedReplicas: 1 | RollingOut
            ReplicaSet  | | replicas: 1, availableReplicas: 1                                  | Ready
            ReplicaSet  | | replicas: 1                                                        | RollingOut
            """)
    void aWorkloadIsJudgedOnlyAtItsCurrentGeneration(String kind, String spec, String status, String expected) {
        GroupKind apps = new GroupKind("apps", kind);
        String rest = status == null ? "" : ", " + status;
        assertThat(word(Health.of(apps, live(spec, "observedGeneration: 2" + rest), Expectation.at(2))))
                .isEqualTo(expected);
        assertThat(word(Health.of(apps, live(spec, "observedGeneration: 1" + rest), Expectation.at(2))))
                .isEqualTo("GenerationNotObserved");
        assertThat(word(Health.of(apps, live(spec, "observedGeneration: 2" + rest), Expectation.at(3))))
                .isEqualTo("GenerationNotObserved");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v1       | Pod | phase: 'Succeeded'                              | Ready
            v1       | Pod | phase: 'Failed'                                 | Failed PodFailed
            v1       | Pod | phase: 'Running'                                | PodNotReady
            batch/v1 | Job | failed: 2                                       | JobRunning
            batch/v1 | Job | conditions: [{type: 'Complete', status: 'True'}] | Ready
            batch/v1 | Job | conditions: [{type: 'Failed', status: 'True'}]  | Failed JobFailed
            v1       | PersistentVolumeClaim | phase: 'Pending'              | ClaimPending
            v1       | PersistentVolumeClaim | phase: 'Bound'                | Ready
            v1       | PersistentVolumeClaim | phase: 'Lost'                 | Failed ClaimLost
            apiextensions.k8s.io/v1   | CustomResourceDefinition |           | NotEstablished
            apiextensions.k8s.io/v1   | CustomResourceDefinition | conditions: [{type: 'NamesAccepted', status: 'False'}] | Failed NamesNotAccepted
            apiregistration.k8s.io/v1 | APIService |                         | APIServiceNotAvailable
            apiregistration.k8s.io/v1 | APIService | conditions: [{type: 'Available', status: 'True'}] | Ready
            a.test/v1 | Widget |                                             | NoRule
            a.test/v1 | Widget | conditions: 'odd', observedGeneration: {}   | NoRule
            a.test/v1 | Widget | observedGeneration: 2                       | NoRule
            a.test/v1 | Widget | observedGeneration: -1                      | GenerationNotObserved
            a.test/v1 | Widget | conditions: [{type: 'Ready', status: 'False'}] | NotReady
            a.test/v1 | Widget | conditions: [{type: 'Ready', status: 'True', observedGeneration: 2}] | Ready
            a.test/v1 | Widget | conditions: [{type: 'Ready', status: 'True', observedGeneration: 1}] | GenerationNotObserved
            a.test/v1 | Widget | conditions: [{type: 'Ready', status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}] | NoRule
            a.test/v1 | Widget | observedGeneration: 2, conditions: [{type: 'Stalled', status: 'True'}] | Failed Stalled
            a.test/v1 | Widget | observedGeneration: 1, conditions: [{type: 'Stalled', status: 'True'}] | GenerationNotObserved
            """)
    void otherKindsFollowTheirOwnStatus(String apiVersion, String kind, String status, String expected) {
        assertThat(word(Health.of(GroupKind.of(apiVersion, kind), live("", status), Expectation.at(2))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            condition=Synced         |                                                      | ConditionNotMet
            condition=Degraded=False | conditions: [{type: 'Degraded', status: 'False'}]    | Ready
            condition=Synced         | conditions: [{type: 'Synced', status: 'True', observedGeneration: 1}] | GenerationNotObserved
            condition=Synced         | conditions: [{type: 'Stalled', status: 'True'}]      | Failed Stalled
            status.phase=Up          |                                                      | FieldNotMet
            status.phase=Up          | phase: 'Up', observedGeneration: 1                   | GenerationNotObserved
            status.n=3               | n: 3                                                 | Ready
            status.parts[*].up=true  | parts: [{up: true}, {up: false}]                     | FieldNotMet
            """)
    void aDeclaredRuleReplacesTheConvention(String rule, String status, String expected) {
        assertThat(word(Health.of(
                        WIDGET, live("", status), new Expectation(2, ReadyRule.parse(rule), Map.of(), false))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "False,False,2,false,ClusterOperatorNotAvailable", "True,True,2,false,ClusterOperatorDegraded",
                "True,,2,false,ClusterOperatorDegraded",
        "True,True,2,true,Ready", "True,False,1,true,ClusterOperatorUpdating", "True,False,2,false,Ready"
    })
    void aClusterOperatorFollowsCvosTable(
            String available, String degraded, String version, boolean initializing, String expected) {
        JsonNode live = live(
                "",
                "versions: [{name: 'operator', version: '" + version + "'}], conditions: [{type: 'Available', status: '"
                        + available + "'}"
                        + (degraded == null ? "" : ", {type: 'Degraded', status: '" + degraded + "'}") + "]");
        assertThat(word(Health.of(
                        Kinds.CLUSTER_OPERATOR, live, new Expectation(0, null, Map.of("operator", "2"), initializing))))
                .isEqualTo(expected);
        assertThat(word(Health.of(Kinds.CLUSTER_OPERATOR, live, Expectation.at(0))))
                .isEqualTo("Failed ClusterOperatorNoVersions");
    }

    @Test
    void aSuspendedResourceIsNotWaitedFor() {
        assertThat(Health.of(WIDGET, live("suspend: true", "observedGeneration: -1"), Expectation.at(2)))
                .isEqualTo(Verdict.NO_RULE);
    }

    @Test
    void anOperatorsOwnMessageIsPassedOn() {
        JsonNode live = live("", "conditions: [{type: 'Available', status: 'False', message: 'no quorum'}]");
        assertThat(Health.of(Kinds.CLUSTER_OPERATOR, live, new Expectation(0, null, Map.of("operator", "2"), false)))
                .isEqualTo(new Verdict.Waiting(
                        "ClusterOperatorNotAvailable", "Cluster operator x is not available: no quorum"));
    }

    @Test
    void aDeletingObjectNamesItsFinalizers() {
        JsonNode live = json("{metadata: {deletionTimestamp: '2027-01-01T10:00:00Z', finalizers: ['a.test/keep']}}");
        assertThat(Health.of(Kinds.CONFIG_MAP, live, Expectation.at(0)))
                .isEqualTo(new Verdict.Waiting("Terminating", "is being deleted, held by finalizer a.test/keep"));
        assertThat(Health.isPendingClaim(live)).isFalse();
    }
}
