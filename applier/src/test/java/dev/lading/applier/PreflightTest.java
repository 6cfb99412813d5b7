package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.operator;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.webhook;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.state.RefusedException;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What refuses a run before its first write. */
class PreflightTest {
    private static final String BINDING =
            "---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: access}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %s}, subjects: [{kind: ServiceAccount, name: %s, namespace: %s}]}\n";

    @AutoClose
    final Bed bed = new Bed();

    @Test
    void everyProblemIsReportedAtOnceAndEachIsWaivedAlone() {
        bed.complete(bed.payload("1.5.0", "all.yaml", ballast(1)));
        bed.api.apply(
                bed.path("v1", "configmaps", "taken"),
                "lading",
                json(
                        "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: 'taken', labels: {'lading.dev/release': 'another'}}}"));
        String typo = deployment("web", "", "replicass: 1", "");

        assertThat(bed.refusals(bed.payload("1.4.0", "all.yaml", ballast(1) + configMap("taken", "") + typo)))
                .extracting(Problem::check)
                .containsExactly(Check.DRY_RUN, Check.DOWNGRADE, Check.FOREIGN_OWNER);

        Loaded payload = bed.payload("1.4.0", "all.yaml", ballast(1) + configMap("taken", ""));
        assertThatThrownBy(() -> bed.apply(payload, bed.options().waive(Set.of(Check.DOWNGRADE))))
                .hasMessageStartingWith("[foreign-owner]");
        assertThat(bed.apply(
                                payload,
                                bed.options().waive(Set.of(Check.DOWNGRADE, Check.FOREIGN_OWNER, Check.ADMIN_ACK)))
                        .succeeded())
                .isTrue();
        assertThat(bed.status().history().getFirst().acceptedRisks().lines())
                .containsExactly(
                        "Waived downgrade: 1.4.0 is below 1.5.0, the last completed version",
                        bed.text("Waived foreign-owner: ConfigMap $N/taken: it belongs to the release another"));
    }

    @Test
    void aDenialOfWhatNamesANewObjectIsUncheckedAndAnyOtherIsRefused() {
        bed.kubectl(
                webhook("hook") + service("hook") + deployment("hook", "sandbox.lading.dev/deny: no such thing"),
                "apply",
                "-f",
                "-");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.sandbox
                        .kubectl("-n", bed.name, "create", "configmap", "probe", "--dry-run=server")
                        .stderr()
                        .contains("no such thing"));

        Plan plan = bed.plan(bed.payload(
                "1.0.0",
                "all.yaml",
                service("backend") + configMap("naming", "service: backend") + configMap("other", "")));

        assertThat(plan.changes().get(1).unchecked()).isEqualTo(bed.text("Service $N/backend changes first"));
        assertThat(plan.problems()).singleElement().asString().contains("other", "no such thing");
    }

    @Test
    void aSecretsValueIsMaskedInADiffBeforeThatIsClipped() {
        String token = "t0ken-" + "abcdefgh".repeat(8);
        String secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: " + token + "}}\n";
        bed.complete(bed.payload("1.0.0", "all.yaml", configMap("c", "k: old") + secret));

        Plan plan =
                bed.plan(bed.payload("1.0.1", "all.yaml", configMap("c", "k: " + "x ".repeat(70) + token) + secret));

        assertThat(plan.changes().getFirst().diff())
                .singleElement()
                .asString()
                .contains("***")
                .doesNotContain("t0ken");
    }

    @Test
    void anAcceptedAttemptResumesWithoutItsWaiversBeingRepeated() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(3)));
        Loaded smaller = bed.payload("1.3.0", "all.yaml", ballast(1));
        bed.apply(smaller, bed.options().waits(false).waive(Set.of(Check.SKIPPED_MINOR, Check.DIFFERENT_PRODUCT)));

        assertThat(bed.complete(smaller).pruned()).hasSize(2);
    }

    @Test
    void anUnknownFieldOfACustomResourceIsRefused() {
        String crd = widgetCrd(version("v1", true, "a"));
        bed.complete(bed.payload("1.0.0", "all.yaml", crd));

        assertThat(bed.refusals(bed.payload("1.0.1", "all.yaml", crd + widget("v1", "name: w", "typo: x"))))
                .singleElement()
                .asString()
                .contains("all.yaml:", ".spec.typo");
    }

    @Test
    void aBindingIsRecreatedForANewRoleUnlessItGrantsLadingsOwnAccess() {
        bed.complete(bed.payload("1.0.0", "all.yaml", BINDING.formatted("view", "default", "$N")));
        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", BINDING.formatted("edit", "lading", "lading-system")))
                        .actions())
                .isEqualTo(Map.of(Action.RECREATE, 1));

        assertThat(bed.refusals(bed.payload("1.0.2", "all.yaml", BINDING.formatted("view", "lading", "lading-system"))))
                .extracting(Problem::check)
                .containsExactly(Check.IMMUTABLE);
    }

    @Test
    void otherStatelessKindsAreRecreatedOnlyByAnnotationAndWithAValidReplacement() {
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "")));
        Function<String, Loaded> reselected = spec -> bed.payload(
                "1.0.1",
                "all.yaml",
                deployment("web", "lading.dev/recreate: 'true'", spec, "").replace("app: web", "app: site"));

        assertThat(bed.refusals(
                        bed.payload("1.0.1", "all.yaml", deployment("web", "").replace("app: web", "app: site"))))
                .singleElement()
                .asString()
                .contains("[immutable]", "spec.selector", "lading.dev/recreate");
        assertThat(bed.refusals(reselected.apply("replicas: -1")))
                .extracting(Problem::check)
                .containsExactly(Check.DRY_RUN);
        assertThat(bed.complete(reselected.apply("replicas: 1")).actions()).isEqualTo(Map.of(Action.RECREATE, 1));
    }

    @Test
    void whatHoldsDataIsNeverRecreated() {
        String secret =
                "{apiVersion: v1, kind: Secret, metadata: {name: s, annotations: {lading.dev/recreate: 'true'}}, type: %s}";
        bed.complete(bed.payload("1.0.0", "all.yaml", secret.formatted("Opaque")));

        assertThat(bed.refusals(bed.payload("1.0.1", "all.yaml", secret.formatted("example.com/other"))))
                .singleElement()
                .asString()
                .contains("never recreated");
    }

    @Test
    void anOperatorThatIsNotUpgradeableHoldsMinorVersionsOnly() {
        bed.complete(bed.payload("1.0.0", "all.yaml", operator("$N", "1", "")));
        String path = bed.text("/apis/config.openshift.io/v1/clusteroperators/$N");
        bed.api.patch(path, "test", json("{metadata: {annotations: {'sandbox.lading.dev/ignore': 'true'}}}"));
        bed.api.patch(
                path + "/status",
                "operator",
                json(
                        "{status: {conditions: [{type: 'Upgradeable', status: 'False', reason: 'OldDisks', message: 'migrate first'}]}}"));

        assertThat(bed.refusals(bed.payload("1.1.0", "all.yaml", operator("$N", "2", ""))))
                .singleElement()
                .asString()
                .contains("[upgradeable]", "migrate first");
        assertThat(bed.plan(bed.payload("1.0.1", "all.yaml", operator("$N", "2", "")))
                        .problems())
                .isEmpty();
    }

    @Test
    void missingPermissionsAreListedByVerbAndResource() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(1)));
        bed.kubectl("", "create", "serviceaccount", "reader");
        bed.kubectl("", "create", "clusterrole", "$N", "--verb=get,list", "--resource=*.*");
        bed.kubectl("", "create", "clusterrolebinding", "$N", "--clusterrole=$N", "--serviceaccount=$N:reader");

        try (Lading reader =
                Lading.connect(ClusterAddress.of(bed.sandbox.kubeconfigFor(bed.name, "reader")), _ -> {})) {
            Plan plan = reader.plan(
                    () -> bed.payload("1.0.1", "all.yaml", ballast(1) + deployment("web", "")),
                    bed.options().build());

            assertThat(plan.refusals())
                    .allMatch(problem -> problem.check() == Check.PERMISSIONS)
                    .extracting(Problem::message)
                    .contains(
                            bed.text("you may not create, patch deployments.apps in namespace $N"),
                            "you may not update clusterversions/status.config.openshift.io");
        }
    }

    @Test
    void aSecondWriterIsRefusedWhileTheFirstIsAlive() {
        Loaded stuck = bed.payload("1.0.0", "all.yaml", widget("v1", "name: w", ""));
        CompletableFuture<Outcome> first = CompletableFuture.supplyAsync(
                () -> bed.apply(stuck, bed.options().leaseDuration(Duration.ofSeconds(5))));
        bed.awaitBlocker("UpdatePayloadResourceTypeMissing");

        assertThatThrownBy(() -> bed.apply(stuck))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("another writer");
        bed.lading.stop();
        assertThat(first.join().result()).isEqualTo(Outcome.Result.INTERRUPTED);
    }

    @Test
    void whatAnotherWriterDidDuringPlanningIsNotTakenForALostInventory() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", ballast(1) + job("once", "ttlSecondsAfterFinished: 0", ""));
        CompletableFuture<Boolean> surveying = new CompletableFuture<>();
        CompletableFuture<Void> rival = surveying.thenRun(() -> {
            bed.complete(payload);
            await().until(() ->
                    bed.api.find(bed.path("batch/v1", "jobs", "once")).isEmpty());
        });
        Faults holdingTheSurvey = request -> {
            if (request.path().matches(".*/(configmaps|jobs)\\b.*")
                    && !request.path().contains("lading-system")) {
                surveying.complete(true);
                rival.join();
            }
            return Fault.NONE;
        };

        assertThatThrownBy(() -> bed.applyThrough(holdingTheSurvey, payload, bed.options()))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("another writer");
    }

    @Test
    void aSecretsValueShowsNowhere() {
        String marker = "m4rker-value-77";
        String secret =
                "{apiVersion: v1, kind: Secret, metadata: {name: s}, type: %s, stringData: {.dockerconfigjson: '%s'}}\n";
        bed.kubectl(secret.formatted("Opaque", marker + "-old"), "apply", "-f", "-");
        Plan adoption = bed.plan(bed.payload("1.0.0", "all.yaml", secret.formatted("Opaque", marker)));
        Outcome echoed = bed.apply(bed.payload(
                "1.0.0",
                "all.yaml",
                secret.formatted("Opaque", marker)
                        + job(
                                "leaks",
                                "",
                                "sandbox.lading.dev/fail: job, sandbox.lading.dev/message: 'bad password " + marker
                                        + "'")));
        Plan invalid = bed.plan(bed.payload(
                "1.0.1",
                "all.yaml",
                secret.formatted("Opaque", marker) + deployment("web", "", "strategy: {type: '" + marker + "'}", "")));

        String shown = List.of(
                        adoption.changes().getFirst().diff(),
                        echoed,
                        invalid.problems(),
                        bed.status().tree(),
                        bed.heard(Event.Failed.class),
                        bed.heard(Event.Progressed.class),
                        bed.api.get(bed.text("/api/v1/namespaces/lading-system/configmaps/$N.inventory.0")))
                .toString();

        assertThat(shown)
                .contains("bad password ***", "spec.strategy")
                .doesNotContain(marker, Base64.getEncoder().encodeToString(marker.getBytes(UTF_8)));
    }
}
