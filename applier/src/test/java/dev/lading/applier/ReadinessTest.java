package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.mounting;
import static dev.lading.applier.fixtures.Yaml.operator;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.options.Options;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a rollout waits for, and what it says meanwhile. */
class ReadinessTest {
    private static final String BAD_IMAGE = "sandbox.lading.dev/fail: image-pull";

    @AutoClose
    final Bed bed = new Bed();

    @Test
    void aWorkloadThatIsReplacedMeanwhileIsJudgedByItsOwnGeneration() {
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "")));
        Object hidden = new Object();
        Faults blind = request -> {
            synchronized (hidden) {
                return request.isWatch() ? Fault.UNAVAILABLE : Fault.NONE;
            }
        };
        Supplier<Outcome> run = Concurrently.start(() -> Concurrently.unchecked(() -> bed.applyThrough(
                blind, bed.payload("1.0.1", "all.yaml", deployment("web", BAD_IMAGE)), bed.options())));
        await().atMost(Duration.ofSeconds(30)).until(() -> !bed.blockers().isEmpty());

        synchronized (hidden) {
            bed.kubectl(deployment("web", ""), "replace", "--force", "--wait=false", "-f", "-");
        }

        assertThat(run.get().result()).as(run.get().message()).isEqualTo(Outcome.Result.COMPLETED);
    }

    @Test
    void oldPodsDoNotPassForTheNewGenerationAndTheFixSupersedesTheStuckRelease() {
        bed.complete(release("1.0.0", ""));

        CompletableFuture<Outcome> stuck = bed.start(release("1.1.0", BAD_IMAGE));
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(
                                bed.status().condition("Waiting").orElseThrow().message())
                        .contains("Deployment " + bed.name + "/web", "0000_10_web_all.yaml:", "example.com/app"));
        assertThat(bed.status().condition("Progressing").orElseThrow().message())
                .isEqualTo("Working towards 1.1.0: 0 of 2 done (0% complete), waiting on web");
        assertThat(bed.blockers().getFirst().holdsUp()).isEqualTo(1);
        bed.lading.stop();

        assertThat(stuck.join().result()).isEqualTo(Outcome.Result.INTERRUPTED);
        assertThat(bed.configMap("later").orElseThrow().at("/data/version").asString())
                .isEqualTo("1.0.0");
        assertThat(LeaseState.read(bed.lading.cluster(Options.defaults()).api(), bed.name)
                        .held())
                .isFalse();
        try (Lading again = Lading.connect(ClusterAddress.of(bed.sandbox.kubeconfig()), _ -> {})) {
            assertThat(again.apply(
                                    () -> release("1.1.1", "fixed: 'yes'"),
                                    bed.options().build())
                            .succeeded())
                    .isTrue();
        }
        assertThat(bed.status().history())
                .extracting(HistoryEntry::version, HistoryEntry::completed)
                .containsExactly(tuple("1.1.1", true), tuple("1.1.0", false), tuple("1.0.0", true));
    }

    @Test
    void aPassedProgressDeadlineFailsTheRunAndTheLastCompletedReleaseIsTheWayBack() {
        bed.complete(release("1.0.0", ""));

        Outcome failed = bed.apply(bed.payload(
                "1.1.0",
                "0000_10_web_all.yaml",
                deployment("web", "", "progressDeadlineSeconds: 2", BAD_IMAGE),
                "0000_05_new_all.yaml",
                ballast(5),
                "0000_20_later_all.yaml",
                configMap("later", "")));

        assertThat(failed.result()).isEqualTo(Outcome.Result.FAILED);
        assertThat(bed.status().condition("Failing").orElseThrow().message()).contains("web", "example.com/app");
        assertThat(bed.complete(release("1.0.0", "")).pruned()).hasSize(5);
    }

    @ParameterizedTest
    @CsvSource({"crash-loop, 42", "missing-secret, tls", "mount, mounted", "unschedulable, schedul"})
    void theRootCauseIsFollowedDownToThePod(String failure, String cause) {
        String web = mounting(
                "secret: {secretName: tls}",
                deployment("web", "sandbox.lading.dev/fail: " + failure + ", sandbox.lading.dev/exit-code: '42'"));

        CompletableFuture<Outcome> run = bed.start(bed.payload("1.0.0", "all.yaml", web));

        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(bed.blockers())
                        .singleElement()
                        .extracting(Blocker::cause)
                        .asString()
                        .contains(cause));
        bed.lading.stop();
        assertThat(run.join().succeeded()).isFalse();
    }

    @Test
    void aClusterOperatorGatesItsComponentUntilItReportsTheNewVersion() {
        bed.complete(bed.payload(
                "1.0.0", "0000_10_dns_all.yaml", operator("$N", "1.0.0", "") + configMap("after", "v: old")));

        Outcome outcome = bed.apply(bed.payload(
                "1.0.1",
                "0000_10_dns_all.yaml",
                operator(
                                "$N",
                                "1.0.1",
                                "sandbox.lading.dev/fail: degraded, sandbox.lading.dev/message: no upstream, lading.dev/timeout: 3s")
                        + configMap("after", "v: new")));

        assertThat(outcome.reason()).isEqualTo("TimedOut");
        assertThat(outcome.message()).contains("no upstream");
        assertThat(bed.configMap("after").orElseThrow().at("/data/v").asString())
                .isEqualTo("old");
    }

    @Test
    void aCustomResourceWaitsForItsRuleAtTheWrittenGeneration() {
        String crd = widgetCrd(version("v1", true, "a"))
                .replace(
                        "example.com}",
                        "example.com, annotations: {lading.dev/instances-ready-when: condition=Ready}}");
        String status = bed.path("$N.example.com/v1", "widgets", "w") + "/status";
        CompletableFuture<Outcome> run = bed.start(bed.payload(
                "1.0.0",
                "0000_10_a_all.yaml",
                crd
                        + widget("v1", "name: w", "a: b")
                        + widget("v1", "name: unwatched, annotations: {lading.dev/wait: 'false'}", ""),
                "0000_20_b_all.yaml",
                configMap("dependant", "")));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.blockers().stream()
                        .anyMatch(blocker -> blocker.object().name().equals("w")));
        assertThat(bed.configMap("dependant")).isEmpty();

        bed.api.patch(
                status,
                "operator",
                json("{status: {conditions: [{type: 'Ready', status: 'True', observedGeneration: 1}]}}"));
        assertThat(run.join().result()).isEqualTo(Outcome.Result.COMPLETED);

        Outcome stale = bed.apply(
                bed.payload(
                        "1.0.1",
                        "0000_10_a_all.yaml",
                        crd + widget("v1", "name: w", "a: c"),
                        "0000_20_b_all.yaml",
                        configMap("dependant", "v: new")),
                bed.options().timeout(Duration.ofSeconds(2)));
        assertThat(stale.result()).isEqualTo(Outcome.Result.TIMED_OUT);
        assertThat(stale.message()).contains("Widget " + bed.name + "/w");
        assertThat(bed.configMap("dependant").orElseThrow().has("data")).isFalse();
    }

    @Test
    void whatCannotBecomeReadyIsNotWaitedFor() {
        String claim = """
            {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: $N}, provisioner: example.com/disk, volumeBindingMode: WaitForFirstConsumer}
            ---
            {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: $N, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
            """;

        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                claim
                        + deployment("none", "", "replicas: 0", BAD_IMAGE)
                        + deployment("paused", "", "paused: true", BAD_IMAGE)));

        assertThat(bed.api
                        .get(bed.path("v1", "persistentvolumeclaims", "data"))
                        .at("/status/phase")
                        .asString())
                .isEqualTo("Pending");
    }

    @Test
    void thePercentageDoesNotFallWhenAnAttemptIsResumed() {
        Loaded payload = bed.payload(
                "1.0.0", "0000_10_a_all.yaml", ballast(9), "0000_20_b_all.yaml", deployment("web", BAD_IMAGE));
        assertThat(bed.apply(payload, bed.options().timeout(Duration.ofSeconds(2)))
                        .progress()
                        .percent())
                .isEqualTo(90);
        IntStream.range(0, 9).forEach(i -> bed.api.delete(bed.path("v1", "configmaps", "ballast-" + i)));
        bed.events.clear();

        bed.apply(payload, bed.options().timeout(Duration.ofSeconds(1)));

        assertThat(bed.heard(Event.Progressed.class))
                .isNotEmpty()
                .allMatch(event -> event.progress().percent() == 90);
        assertThat(bed.heard(Event.StatusWritten.class))
                .isNotEmpty()
                .allMatch(event -> event.version().percent() == 90);
        assertThat(bed.status().history()).hasSize(1);
    }

    @Test
    void aRepairTriesEveryComponentThoughAnEarlierOneIsBroken() {
        bed.complete(release("1.0.0", ""));
        bed.api.patch(
                bed.path("apps/v1", "deployments", "web"),
                "test",
                json("{spec: {template: {metadata: {annotations: {'sandbox.lading.dev/fail': 'crash-loop'}}}}}"));
        bed.api.delete(bed.path("v1", "configmaps", "later"));

        Outcome outcome = bed.apply(release("1.0.0", ""), bed.options().timeout(Duration.ofSeconds(2)));

        assertThat(outcome.result()).isEqualTo(Outcome.Result.TIMED_OUT);
        assertThat(bed.configMap("later")).isPresent();
        assertThat(bed.status().history()).extracting(HistoryEntry::completed).containsExactly(true);
    }

    private Loaded release(String version, String podAnnotations) {
        return bed.payload(
                version,
                "0000_10_web_all.yaml",
                deployment("web", podAnnotations),
                "0000_20_later_all.yaml",
                configMap("later", "version: '" + version + "'"));
    }

    @Test
    void aReplicationControllerIsAwaitedAndDiagnosed() {
        String controller = deployment("old", "sandbox.lading.dev/fail: image-pull")
                .replace("apps/v1", "v1")
                .replace("Deployment", "ReplicationController")
                .replace("{matchLabels: {app: old}}", "{app: old}");

        var _ = bed.start(bed.payload("1.0.0", "all.yaml", controller));

        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.blockers().stream()
                        .anyMatch(blocker -> blocker.cause().contains("cannot pull image")));
    }
}
