package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.operator;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.webhook;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Json;
import dev.lading.registry.Loaded;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An update that did not complete blocks neither the last completed release nor its own fix. */
class WayBackTest {
    private final Bed bed = new Bed();

    @AfterEach
    void close() {
        bed.close();
    }

    @Test
    void aClaimThatTheUpdateEnlargedKeepsItsSize() {
        Loaded first = bed.payload("1.0.0", "all.yaml", claim("512Mi"));
        bed.complete(first);
        leaveUnfinished(bed.payload("1.0.1", "all.yaml", claim("2Gi")));

        assertThat(bed.plan(first).notes()).anyMatch(note -> note.contains("keeps its 2Gi"));
        bed.complete(first);

        assertThat(requested()).isEqualTo("2Gi");
        assertThat(bed.plan(first).writes()).isEmpty();
    }

    @Test
    void aClaimThatWasEnlargedByHandBlocksNoReleaseAndCanStillGrow() {
        Loaded first = bed.payload("1.0.0", "all.yaml", claim("1Gi"));
        bed.complete(first);
        bed.api.patch(claimPath(), "kubectl-patch", json("{spec: {resources: {requests: {storage: '5G'}}}}"));

        assertThat(bed.plan(first).changes()).extracting(Change::action).containsOnly(Action.UNCHANGED);
        bed.complete(bed.payload("1.0.1", "all.yaml", claim("1024Mi")));
        assertThat(requested()).isEqualTo("5G");

        bed.complete(bed.payload("1.0.2", "all.yaml", claim("5Gi")));
        assertThat(requested()).isEqualTo("5Gi");
    }

    @Test
    void whatTheUpdateWasAllowedToRecreateIsRecreatedOnTheWayBackOnly() {
        Loaded first = bed.payload("1.0.0", "all.yaml", deployment("web", ""));
        bed.complete(first);
        leaveUnfinished(bed.payload(
                "1.0.1",
                "all.yaml",
                deployment("web", "lading.dev/recreate: 'true'", "", "").replace("app: web", "app: other")));

        assertThat(bed.plan(bed.payload("1.0.2", "all.yaml", deployment("web", "")))
                        .refusals())
                .extracting(Problem::check)
                .containsExactly(Check.IMMUTABLE);
        bed.complete(first);

        assertThat(Json.text(bed.api.get(bed.path("apps/v1", "deployments", "web")), "/spec/selector/matchLabels/app"))
                .isEqualTo("web");
    }

    @Test
    void theUpdatesUnfinishedJobDoesNotOutliveTheWayBack() {
        Loaded first = bed.payload("1.0.0", "all.yaml", job("migrate", "", ""));
        Loaded second = bed.payload("1.0.1", "all.yaml", job("migrate", "suspend: true", ""));
        bed.complete(first);
        leaveUnfinished(second);

        bed.complete(first);

        assertThat(bed.api.find(bed.path("batch/v1", "jobs", "migrate"))).isEmpty();
        assertThat(bed.plan(first).writes()).isEmpty();
        assertThat(bed.plan(second).refusals()).extracting(Problem::check).containsExactly(Check.JOB_OUTCOME);
    }

    @Test
    void anOperatorThatIsNotUpgradeableDoesNotBlockTheFixOfItsStuckMinorVersion() {
        bed.complete(bed.payload("1.0.0", "all.yaml", operator("$N", "1", "")));
        String path = bed.text("/apis/config.openshift.io/v1/clusteroperators/$N");
        bed.api.patch(path, "test", json("{metadata: {annotations: {'sandbox.lading.dev/ignore': 'true'}}}"));
        leaveUnfinished(bed.payload("1.1.0", "all.yaml", operator("$N", "2", "")));
        bed.api.patch(
                path + "/status",
                "operator",
                json("{status: {conditions: [{type: 'Upgradeable', status: 'False', reason: 'Updating'}]}}"));

        assertThat(bed.plan(bed.payload("1.1.1", "all.yaml", operator("$N", "3", "")))
                        .problems())
                .isEmpty();
        assertThat(bed.plan(bed.payload("1.2.0", "all.yaml", operator("$N", "3", "")))
                        .problems())
                .extracting(Problem::check)
                .contains(Check.UPGRADEABLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sandbox.lading.dev/deny: too old", "sandbox.lading.dev/fail: crash-loop"})
    void aWebhookThatTheUpdateAddedGoesFirst(String backend) {
        Loaded first = bed.payload("1.0.0", "all.yaml", configMap("c", "k: one"));
        bed.complete(first);
        leaveUnfinished(bed.payload(
                "1.0.1",
                "0000_10_a_all.yaml",
                configMap("c", "k: two"),
                "all.yaml",
                webhook("hook") + service("hook") + deployment("hook", backend)));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.sandbox
                        .kubectl("-n", bed.name, "create", "configmap", "probe", "--dry-run=server")
                        .stderr()
                        .contains(backend.contains("deny") ? "too old" : "failed calling webhook"));

        Outcome back = bed.apply(first, bed.options().timeout(Duration.ofSeconds(15)));

        assertThat(back.result()).as(back.message()).isEqualTo(Outcome.Result.COMPLETED);
        assertThat(back.pruned()).hasSize(3);
    }

    @Test
    void aQuotaThatTheUpdateAddedGoesFirstAndOneOfACompletedReleaseLast() {
        String quota = "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: %s}, spec: {hard: {%s}}}\n";
        String settled = quota.formatted("settled", "secrets: 9");
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(2) + settled));
        Loaded stuck = bed.payload(
                "1.0.1",
                "all.yaml",
                ballast(2)
                        + settled
                        + quota.formatted("added", "services: 0")
                        + deployment("slow", "sandbox.lading.dev/delay: 1h"));
        assertThat(bed.apply(stuck, bed.options().timeout(Duration.ofSeconds(2)))
                        .result())
                .isEqualTo(Outcome.Result.TIMED_OUT);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.api
                        .get(bed.path("v1", "resourcequotas", "added"))
                        .at("/status/used")
                        .isObject());
        bed.events.clear();

        bed.complete(bed.payload("1.0.2", "all.yaml", ballast(2) + service("web")));

        assertThat(bed.events.stream().flatMap(event -> switch (event) {
                    case Event.Pruned pruned -> Stream.of(pruned.object().name());
                    case Event.Applied applied -> Stream.of(applied.object().name());
                    default -> Stream.empty();
                }))
                .containsExactly("added", "web", "slow", "settled");
    }

    @Test
    void theRuleOfAReleaseThatWasOnlyNotAwaitedHoldsUntilItsSuccessorIsThere() {
        String quota = "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: %s}, spec: {hard: {secrets: 9}}}\n";
        Loaded renamed = bed.payload("1.0.3", "all.yaml", ballast(2) + quota.formatted("renamed"));

        leaveUnfinished(bed.payload("1.0.0", "all.yaml", ballast(2) + quota.formatted("first")));
        assertThat(bed.plan(renamed).pruned()).hasSize(1);
        assertThat(bed.plan(renamed).prunedFirst()).isEmpty();

        bed.complete(bed.payload("1.0.1", "all.yaml", ballast(2)));
        leaveUnfinished(bed.payload("1.0.2", "all.yaml", ballast(2) + quota.formatted("second")));
        assertThat(bed.plan(renamed).pruned()).hasSize(1);
        assertThat(bed.plan(renamed).prunedFirst()).isEmpty();
    }

    private void leaveUnfinished(Loaded payload) {
        assertThat(bed.apply(payload, bed.options().waits(false)).succeeded()).isTrue();
    }

    private String requested() {
        return Json.text(bed.api.get(claimPath()), "/spec/resources/requests/storage");
    }

    private String claimPath() {
        return bed.path("v1", "persistentvolumeclaims", "data");
    }

    private static String claim(String size) {
        return """
            {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: $N}, provisioner: example.com/disk, allowVolumeExpansion: true}
            ---
            {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: $N, accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}}
            """.formatted(size);
    }
}
