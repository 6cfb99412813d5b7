package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.mounting;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.webhook;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Phase;
import dev.lading.payload.PayloadException;
import dev.lading.registry.Loaded;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Ordering and discovery on a cluster that has nothing yet. */
class InstallTest {
    @AutoClose
    final Bed bed = new Bed();

    @Test
    void anInstanceFollowsItsCrdInOneFileAndASecondApplyWritesNothing() {
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                widget("v1", "name: w", "a: b") + widgetCrd(version("v1", true, "a")) + deployment("web", "")
                        + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s, creationTimestamp: null}, stringData: {k: value}, status: {}}\n");

        Outcome first = bed.complete(payload);
        Instant between = Instant.now();
        String statusVersion = Meta.resourceVersion(bed.status().tree());
        Outcome second = bed.complete(payload);

        assertThat(first.actions()).isEqualTo(Map.of(Action.CREATE, 4));
        assertThat(first.withoutHealthRule()).isEqualTo(1);
        assertThat(second.actions()).isEqualTo(Map.of(Action.UNCHANGED, 4));
        assertThat(Bed.payloadWrites(bed.sandbox, between)).isEmpty();
        assertThat(Meta.resourceVersion(bed.status().tree())).isEqualTo(statusVersion);
        assertThat(bed.status().history())
                .extracting(HistoryEntry::version, HistoryEntry::completed)
                .containsExactly(tuple("1.0.0", true));
        assertThat(bed.status().percent()).isEqualTo(100);
    }

    @Test
    void whatIsStillThereInATerminatingNamespaceIsMadeAnewAfterIt() {
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                "{apiVersion: v1, kind: Namespace, metadata: {name: $N-going}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: $N-going}}");
        bed.complete(payload);
        bed.api.delete(bed.text("/api/v1/namespaces/$N-going"));

        assertThat(bed.plan(payload).changes())
                .extracting(Change::action)
                .containsExactly(Action.CREATE, Action.CREATE);
    }

    @Test
    void anInstanceWaitsForACrdThatAnotherInstallerAddsLater() {
        CompletableFuture<Outcome> run =
                bed.start(bed.payload("1.0.0", "all.yaml", widget("v1", "name: w", "a: b") + configMap("other", "")));
        assertThat(bed.awaitBlocker("UpdatePayloadResourceTypeMissing").place()).startsWith("all.yaml:");
        assertThat(bed.configMap("other")).isPresent();

        bed.kubectl(widgetCrd(version("v1", true, "a")), "apply", "-f", "-");

        assertThat(run.join().result()).isEqualTo(Outcome.Result.COMPLETED);
        assertThat(bed.api.find(bed.path("$N.example.com/v1", "widgets", "w"))).isPresent();
        assertThat(bed.complete(bed.payload(
                                "1.0.0", "all.yaml", widget("v1", "name: w", "a: b") + configMap("other", "")))
                        .actions())
                .isEqualTo(Map.of(Action.UNCHANGED, 2));
    }

    @Test
    void anObjectWaitsForANamespaceAndCrdOfALaterLevelWithoutHoldingItsOwn() {
        bed.complete(bed.payload(
                "1.0.0",
                "0000_10_a_early.yaml",
                widget("v1", "name: w, namespace: $N-late", "") + job("gate", "", ""),
                "0000_20_b_late.yaml",
                widgetCrd(version("v1", true, "a"))
                        + "---\n{apiVersion: v1, kind: Namespace, metadata: {name: $N-late}}"));

        assertThat(bed.heard(Event.Applied.class).getLast().object().kind()).isEqualTo("Widget");
    }

    @Test
    void aWebhookDoesNotBlockWhatItsOwnBackendNeeds() {
        String backend = mounting("configMap: {name: needed}", deployment("hook", "sandbox.lading.dev/delay: 500ms"));

        bed.complete(bed.payload(
                "1.0.0",
                "0000_10_hook_all.yaml",
                webhook("hook") + backend + service("hook") + configMap("needed", ""),
                "0000_10_user_all.yaml",
                configMap("checked", "")));

        assertThat(bed.heard(Event.Applied.class))
                .extracting(applied -> applied.object().name())
                .containsSubsequence("needed", "hook", bed.name, "checked");
    }

    @Test
    void anUnreachableWebhookIsRetriedAndNamedButADenialFails() {
        bed.kubectl(webhook("hook") + service("hook"), "apply", "-f", "-");
        await().until(() -> bed.sandbox
                        .kubectl("-n", bed.name, "create", "configmap", "probe", "--dry-run=server")
                        .exitCode()
                != 0);
        CompletableFuture<Outcome> run = bed.start(bed.payload("1.0.0", "all.yaml", configMap("checked", "")));
        assertThat(bed.awaitBlocker("WebhookUnreachable").message()).contains(bed.text("check.$N.example.com"));
        await().untilAsserted(
                        () -> assertThat(bed.blockers().getFirst().cause()).contains("endpoints"));

        bed.kubectl(deployment("hook", "sandbox.lading.dev/deny: not today"), "apply", "-f", "-");

        assertThat(run.join().reason()).isEqualTo("WebhookDenied");
        assertThat(run.join().message()).contains("not today");
    }

    @Test
    void aDeadAggregatedApiStopsNothingElseAndIsNotTakenForAbsent() {
        bed.complete(bed.payload(
                "1.0.0", "all.yaml", ballast(3) + widget("v1", "name: w", "") + widgetCrd(version("v1", true, "a"))));
        String apiService = bed.text("/apis/apiregistration.k8s.io/v1/apiservices/v1.$N.example.com");
        try {
            bed.breakApi();
            Loaded without = bed.payload("1.0.1", "all.yaml", ballast(4));

            assertThat(bed.plan(without).removals(Removal.Fate.POSTPONE))
                    .extracting(removal -> removal.id().kind())
                    .containsExactly("Widget");
            assertThat(bed.complete(without).actions()).containsEntry(Action.CREATE, 1);
        } finally {
            bed.api.delete(apiService);
        }
    }

    @Test
    void anObjectThatIsBeingDeletedIsCreatedOnceItIsGone() {
        String path = bed.path("v1", "configmaps", "held");
        String oldUid = Meta.uid(
                bed.api.apply(
                        path,
                        "test",
                        json(
                                "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: 'held', finalizers: ['example.com/hold']}}")));
        bed.api.delete(path);

        CompletableFuture<Outcome> run = bed.start(bed.payload("1.0.0", "all.yaml", configMap("held", "a: b")));
        assertThat(bed.awaitBlocker("Terminating").message()).contains("example.com/hold");
        bed.api.patch(path, "test", json("{metadata: {finalizers: null}}"));

        assertThat(run.join().result()).isEqualTo(Outcome.Result.COMPLETED);
        assertThat(Meta.uid(bed.api.get(path))).isNotEqualTo(oldUid);
    }

    @Test
    void aCreateOnlyObjectThatAppearsDuringTheRunIsNotOverwritten() {
        CompletableFuture<Outcome> run = bed.start(
                bed.payload(
                        "1.0.0",
                        "0000_10_a_first.yaml",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: first, namespace: $N-missing}}",
                        "0000_20_a_then.yaml",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: theirs, annotations: {release.openshift.io/create-only: 'true'}}, data: {by: payload}}"));
        bed.awaitBlocker("NamespaceMissing");

        bed.kubectl("", "create", "configmap", "theirs", "--from-literal=by=user");
        bed.kubectl("", "create", "namespace", "$N-missing");

        assertThat(run.join().result()).isEqualTo(Outcome.Result.COMPLETED);
        assertThat(bed.configMap("theirs").orElseThrow().at("/data/by").asString())
                .isEqualTo("user");
    }

    @Test
    void aPayloadWithAnErrorWritesNothing() {
        Instant before = Instant.now();

        assertThatThrownBy(() -> bed.apply(bed.payload(
                        "1.0.0",
                        "a.yaml",
                        configMap("twice", "k: a"),
                        "b.yaml",
                        configMap("twice", "k: b")
                                + deployment("web", "").replace("ports:", "env: [{name: FOO}, {name: FOO}], ports:"))))
                .isInstanceOf(PayloadException.class)
                .hasMessageContainingAll("a.yaml:", "b.yaml:", "FOO");
        assertThat(Bed.writes(bed.sandbox, before)).isEmpty();
    }

    @Test
    void aCrdWithAnUnknownFieldIsRefused() {
        String mistyped =
                widgetCrd(version("v1", true, "a")).replace("a: {type: string}", "a: {type: string, descripton: x}");

        assertThat(bed.refusals(bed.payload("1.0.0", "all.yaml", mistyped)))
                .singleElement()
                .asString()
                .contains("descripton");
    }

    @Test
    void aCrdThatTheServerRejectsRefusesEvenAFirstInstall() {
        String invalid =
                widgetCrd(version("v1", true, "a")).replace("a: {type: string}", "a: {type: string, default: 1}");

        assertThat(bed.refusals(bed.payload("1.0.0", "all.yaml", invalid + ballast(1))))
                .singleElement()
                .asString()
                .contains("[dry-run]", "default");
    }

    @Test
    void planningAnEmptyClusterWritesNothingAndMarksWhatCannotBeChecked() {
        Instant before = Instant.now();

        Plan plan = bed.plan(
                bed.payload(
                        "1.0.0",
                        "all.yaml",
                        "{apiVersion: v1, kind: Namespace, metadata: {name: $N-new}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: $N-new}}"));

        assertThat(plan.problems()).isEmpty();
        assertThat(plan.changes())
                .extracting(Change::action, Change::unchecked)
                .containsExactly(tuple(Action.CREATE, ""), tuple(Action.CREATE, "its namespace is new"));
        assertThat(Bed.writes(bed.sandbox, before)).isEmpty();
    }

    @Test
    void withoutWaitingHistoryStaysPartialUntilARunSeesHealth() {
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                deployment("web", "") + widgetCrd(version("v1", true, "a")) + widget("v1", "name: w", ""));

        assertThat(bed.apply(payload, bed.options().waits(false)).result()).isEqualTo(Outcome.Result.APPLIED);
        assertThat(bed.status().lastCompleted()).isEmpty();
        assertThat(bed.status().percent()).isLessThan(100);

        bed.complete(payload);
        assertThat(bed.status().history()).extracting(HistoryEntry::completed).containsExactly(true);
    }

    @Test
    void aKindThatTurnedOutToBeClusterScopedMakesNoUpgradeOfTheNextApply() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", widget("v1", "name: w", ""));
        CompletableFuture<Outcome> run = bed.start(payload);
        bed.awaitBlocker("UpdatePayloadResourceTypeMissing");
        bed.kubectl(widgetCrd(version("v1", true)).replace("Namespaced", "Cluster"), "apply", "-f", "-");
        assertThat(run.join().result()).isEqualTo(Outcome.Result.COMPLETED);

        assertThat(bed.plan(payload).phase()).isEqualTo(Phase.RECONCILING);
        bed.complete(payload);

        assertThat(bed.status().history()).hasSize(1);
    }
}
