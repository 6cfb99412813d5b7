package dev.lading.applier.metrics;

import static dev.lading.applier.fixtures.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Yaml;
import dev.lading.applier.kube.Call;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.plan.Action;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Level;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Progress;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final String UPDATING = """
        {metadata: {name: 'version', uid: 'u', resourceVersion: '%d', creationTimestamp: '1970-01-01T00:01:40Z'},
         spec: {channel: 'stable', upstream: 'https://me:hunter2@graph.example/g?token=hunter2', desiredUpdate: {version: '4.0.0'}},
         status: {
          desired: {version: '3.0.0', image: 'i3'},
          history: [
            {state: 'Partial', version: '3.0.0', image: 'i3', startedTime: '1970-01-01T00:08:20Z'},
            {state: 'Completed', version: '2.0.0', image: 'i2', completionTime: '1970-01-01T00:06:40Z'},
            {state: 'Partial', version: '1.5.0', image: 'i15'},
            {state: 'Completed', version: '1.0.0', image: 'i1', completionTime: '1970-01-01T00:03:20Z'}],
          conditions: [
            {type: 'Available', status: 'True'},
            {type: 'Upgradeable', status: 'Unknown'},
            {type: 'Failing', status: 'True', reason: 'Stuck', lastTransitionTime: '1970-01-01T00:10:00Z'},
            {type: 'Progressing', status: 'True', message: 'Working towards 3.0.0: 1 of 9 done (%d%% complete)'}],
          capabilities: {enabledCapabilities: ['Console'], knownCapabilities: ['Build', 'Console']},
          availableUpdates: [{version: '4.0.0'}],
          conditionalUpdates: [{release: {version: '4.1.0'}, conditions: [
            {type: 'Recommended', status: 'Unknown', reason: 'Unevaluated', lastTransitionTime: '1970-01-01T00:00:07Z'}]}],
          conditionalUpdateRisks: [{name: 'Leak', conditions: [{type: 'Applies', status: 'Unknown', reason: 'NoRule'}]}]}}
        """;

    private final Metrics metrics = new Metrics();

    /** A leader that has heard one event of every kind that does not need a run. */
    static void hearEverything(Metrics metrics) {
        ObjectId object = object(0);
        metrics.accept(new OperatorEvent.Leading(true));
        metrics.accept(new OperatorEvent.VersionSeen(updating(1, 40)));
        metrics.accept(operators("True"));
        metrics.accept(operators("False"));
        metrics.accept(new OperatorEvent.UpdatesRetrieved(Instant.ofEpochSecond(9)));
        metrics.accept(new OperatorEvent.Drifted(object, Duration.ofMillis(40)));
        metrics.accept(new OperatorEvent.Fights(List.of(new OperatorEvent.Fight(object, "data.\"a\"\n", "rival"))));
        metrics.accept(new OperatorEvent.Refused("4.0.0", "RetrievePayload"));
        metrics.accept(new Event.Retried(object, "WebhookUnreachable", "free text"));
        metrics.accept(new Event.Failed(object, "WebhookDenied", "free text"));
        metrics.accept(new Event.StatusWriteFailed("free text"));
        metrics.accept(new Event.Applied(object, 50, Action.CREATE, Duration.ofMillis(3), Map.of()));
        metrics.accept(new Event.Called(new Call("PATCH", 200, Duration.ofMillis(3))));
        metrics.accept(blockedSince(Instant.EPOCH));
    }

    @Test
    void givesTheSeriesOfTheClusterVersionOperator() {
        hearEverything(metrics);

        assertThat(series("cluster_"))
                .containsExactlyInAnyOrder(
                        "cluster_version{from_version='2.0.0',image='i3',type='current',version='3.0.0'} 500.0",
                        "cluster_version{from_version='1.0.0',image='i3',type='cluster',version='3.0.0'} 100.0",
                        "cluster_version{from_version='',image='i1',type='initial',version='1.0.0'} 100.0",
                        "cluster_version{from_version='1.0.0',image='i2',type='completed',version='2.0.0'} 400.0",
                        "cluster_version{from_version='2.0.0',image='i3',type='updating',version='3.0.0'} 500.0",
                        "cluster_version{from_version='2.0.0',image='',type='desired',version='4.0.0'} 600.0",
                        "cluster_version{from_version='2.0.0',image='',type='failure',version='4.0.0'} 600.0",
                        "cluster_version_available_updates{channel='stable',upstream='https://graph.example/g'} 1.0",
                        "cluster_version_capability{name='Build'} 0.0",
                        "cluster_version_capability{name='Console'} 1.0",
                        "cluster_version_payload{type='applied',version='3.0.0'} 5.0",
                        "cluster_version_payload{type='pending',version='3.0.0'} 4.0",
                        "cluster_version_operator_update_retrieval_timestamp_seconds{name=''} 9.0",
                        "cluster_version_conditional_update_condition_seconds{condition='Recommended',reason='Unevaluated',status='Unknown',version='4.1.0'} 7.0",
                        "cluster_version_risk_conditions{condition='Applies',reason='NoRule',risk='Leak'} -1.0",
                        "cluster_operator_payload_errors{version='3.0.0'} 2.0",
                        "cluster_operator_up{name='version',reason='',version='2.0.0'} 1.0",
                        "cluster_operator_up{name='dns',reason='Why',version='3.0.0'} 0.0",
                        "cluster_operator_up{name='silent',reason='NoAvailableCondition',version=''} 0.0",
                        "cluster_operator_conditions{condition='Available',name='version',reason=''} 1.0",
                        "cluster_operator_conditions{condition='Failing',name='version',reason='Stuck'} 1.0",
                        "cluster_operator_conditions{condition='Progressing',name='version',reason=''} 1.0",
                        "cluster_operator_conditions{condition='Available',name='dns',reason='Why'} 0.0",
                        "cluster_operator_condition_transitions{condition='Available',name='dns'} 1.0");
        assertThat(metrics.scrape()).doesNotContain("hunter2", "free text");
    }

    @Test
    void countsWhatHappensByReason() {
        hearEverything(metrics);

        assertThat(series("lading_"))
                .contains(
                        "lading_tasks{run_level='50',state='pending'} 3.0",
                        "lading_blockers{reason='NotReady',state='waiting'} 1.0",
                        "lading_retries_total{reason='WebhookUnreachable'} 1.0",
                        "lading_errors_total{reason='WebhookDenied'} 1.0",
                        "lading_refusals_total{reason='RetrievePayload'} 1.0",
                        "lading_status_write_failures_total 1.0",
                        "lading_drift_total{kind='ConfigMap'} 1.0",
                        "lading_api_requests_total{code='200',method='PATCH'} 1.0",
                        "lading_apply_seconds_count{action='create'} 1");
    }

    @Test
    void reportsTheStoredPercentageAndIgnoresALateWatchEvent() {
        hearEverything(metrics);
        assertThat(series("lading_progress")).containsExactly("lading_progress_percent{version='3.0.0'} 40.0");

        metrics.accept(new Event.StatusWritten(updating(10, 55)));
        metrics.accept(new OperatorEvent.VersionSeen(updating(9, 50)));

        assertThat(series("lading_progress")).containsExactly("lading_progress_percent{version='3.0.0'} 55.0");
    }

    @Test
    void followsAClusterThatWasRestoredFromABackup() {
        hearEverything(metrics);
        metrics.accept(new Event.StatusWritten(updating(10, 55)));
        metrics.accept(new OperatorEvent.VersionSeen(updating(10, 55)));

        metrics.accept(new OperatorEvent.VersionSeen(updating(3, 20)));

        assertThat(series("lading_progress")).containsExactly("lading_progress_percent{version='3.0.0'} 20.0");
    }

    @Test
    void countersOfFailuresStartAtZeroSoThatTheFirstIsAnIncrease() {
        assertThat(series("lading_"))
                .contains("lading_runs_total{result='failed'} 0.0", "lading_refusals_total{reason='LoadPayload'} 0.0");
    }

    @Test
    void aBlockerKeepsItsAgeFromPassToPassUntilItIsReady() {
        hearEverything(metrics);

        metrics.accept(blockedSince(Instant.now()));
        assertThat(blockedSeconds()).isGreaterThan(86_400);

        metrics.accept(new Event.Settled(object(0), 50, true));
        metrics.accept(blockedSince(Instant.now()));
        assertThat(blockedSeconds()).isLessThan(86_400);
    }

    @Test
    void aLeaderThatComesBackHasForgottenItsOldRun() {
        hearEverything(metrics);

        metrics.accept(new OperatorEvent.Leading(false));
        metrics.accept(new OperatorEvent.Leading(true));

        assertThat(series("lading_blockers")).isEmpty();
        assertThat(series("cluster_")).contains("cluster_operator_payload_errors{version='3.0.0'} 0.0");
    }

    @Test
    void labelsAreEscapedAndCut() {
        metrics.accept(new OperatorEvent.Leading(true));
        metrics.accept(
                new OperatorEvent.Fights(List.of(new OperatorEvent.Fight(object(0), "a\"\\\n", "é".repeat(600)))));

        assertThat(metrics.scrape()).contains("field=\"a\\\"\\\\\\n\"", "manager=\"" + "é".repeat(512) + "\"");
    }

    @Test
    void aStandbySaysNothingAboutTheClusterUntilItLeads() {
        metrics.accept(new OperatorEvent.VersionSeen(updating(1, 40)));
        metrics.accept(operators("True"));
        assertThat(series("cluster_")).isEmpty();
        assertThat(series("lading_"))
                .allMatch(line -> line.matches(".* 0(\\.0)?"))
                .contains("lading_leader 0.0");

        metrics.accept(new OperatorEvent.Leading(true));
        assertThat(series("lading_")).contains("lading_leader 1.0", "lading_progress_percent{version='3.0.0'} 40.0");

        metrics.accept(new OperatorEvent.Leading(false));
        assertThat(series("cluster_")).isEmpty();
    }

    @Test
    void namesWhatInstalledTheCluster() {
        try (Bed bed = new Bed()) {
            assertThat(Installer.read(bed.lading.api(), bed.name)).isEqualTo(new Installer("", "", ""));

            bed.kubectl(Yaml.configMap("openshift-install-manifests", "version: v4"), "create", "-f", "-");

            assertThat(Installer.read(bed.lading.api(), bed.name)).isEqualTo(new Installer("other", "v4", "<missing>"));
        }
    }

    @Test
    void forgetsAnOperatorThatWasDeleted() {
        hearEverything(metrics);

        metrics.accept(new OperatorEvent.OperatorsSeen(List.of()));

        assertThat(metrics.scrape()).doesNotContain("dns");
    }

    @Test
    void hasNoMoreSeriesForMoreObjects() {
        hearEverything(metrics);
        int before = series("").size();

        List<ObjectId> objects =
                IntStream.range(0, 1000).mapToObj(MetricsTest::object).toList();
        for (ObjectId object : objects) {
            metrics.accept(new Event.Applied(object, 50, Action.CREATE, Duration.ofMillis(3), Map.of()));
            metrics.accept(new Event.Retried(object, "WebhookUnreachable", object.name()));
            metrics.accept(new OperatorEvent.Drifted(object, Duration.ofMillis(40)));
        }
        metrics.accept(new OperatorEvent.Fights(objects.stream()
                .map(object -> new OperatorEvent.Fight(object, "data.a", "rival"))
                .toList()));

        assertThat(series("")).hasSize(before - 1 + Metrics.MAX_NAMED_FIGHTS).contains("lading_fights 1000.0");
    }

    private List<String> series(String prefix) {
        return metrics.scrape()
                .lines()
                .filter(line -> line.startsWith(prefix) && !line.startsWith("#"))
                .map(line -> line.replace('"', '\''))
                .toList();
    }

    private double blockedSeconds() {
        return Double.parseDouble(series("lading_blocked_seconds").getFirst().replaceFirst(".* ", ""));
    }

    private static Event blockedSince(Instant since) {
        Blocker blocker = new Blocker(object(0), "a.yaml:1", 50, "a", since, "NotReady", "free text", "", 0, false);
        return new Event.Progressed(new Progress(
                "3.0.0",
                Phase.UPGRADING,
                60,
                5,
                9,
                Instant.EPOCH,
                List.of(new Level(50, 5, 1, 0, 9, List.of())),
                List.of(blocker)));
    }

    private static ClusterVersion updating(int revision, int percent) {
        return ClusterVersion.of(json(UPDATING, revision, percent));
    }

    private static OperatorEvent operators(String available) {
        return new OperatorEvent.OperatorsSeen(List.of(json("{metadata: {name: 'silent'}}"), json("""
            {metadata: {name: 'dns'}, status: {versions: [{name: 'coredns', version: '9'}, {name: 'operator', version: '3.0.0'}],
             conditions: [{type: 'Available', status: '%s', reason: 'Why'}, {type: 'Available', status: 'True', reason: 'Why'}]}}
            """, available)));
    }

    private static ObjectId object(int number) {
        return new ObjectId("", "ConfigMap", "apps", "settings-" + number);
    }
}
