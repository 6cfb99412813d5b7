package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static dev.lading.applier.fixtures.Yaml.mounting;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Outcome;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import dev.lading.registry.Loaded;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What leaves the payload is deleted only when that can lose nothing. */
class PruningTest {
    private static final String CRD = widgetCrd(version("v1", true, "a"));

    @AutoClose
    final Bed bed = new Bed();

    @Test
    void whatMayHoldDataIsLeftBehindWithAllThatItNeeds() {
        String database = """
            ---
            {apiVersion: v1, kind: Namespace, metadata: {name: $N-data}}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: password}}
            ---
            {apiVersion: v1, kind: ServiceAccount, metadata: {name: db}}
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: db}}
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: db}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: db}, subjects: [{kind: ServiceAccount, name: db}]}
            ---
            {apiVersion: v1, kind: Service, metadata: {name: public}, spec: {type: LoadBalancer, ports: [{port: 80}]}}
            """
                + deployment("db", "")
                        .replace("Deployment", "StatefulSet")
                        .replace(
                                "containers:",
                                "serviceAccountName: db, volumes: [{name: c, configMap: {name: db}}], containers:")
                + service("db") + configMap("db", "");
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                ballast(14) + CRD + database + deployment("web", "") + service("web") + configMap("web", "")));
        bed.api.apply(
                bed.path("$N.example.com/v1", "widgets", "users"),
                "user",
                json("{apiVersion: '%s.example.com/v1', kind: 'Widget', metadata: {name: 'users'}}", bed.name));

        Outcome outcome = bed.complete(bed.payload("1.0.1", "all.yaml", ballast(14)));

        assertThat(outcome.pruned()).hasSize(3).allMatch(id -> id.name().equals("web"));
        assertThat(outcome.leftBehind()).hasSize(10);
        assertThat(bed.api.find(bed.path("$N.example.com/v1", "widgets", "users")))
                .isPresent();

        List<Removal> crd = bed.lading.leftBehind(bed.options().build()).stream()
                .filter(removal -> removal.id().is(Kinds.CRD))
                .toList();
        assertThat(bed.lading
                        .casualties(List.of(crd.getFirst().id()), bed.options().build())
                        .values())
                .containsExactly(bed.text("with it go 1 Widget ($N/users)"));
        assertThat(bed.lading.prune(crd, bed.options().build()).pruned())
                .containsExactly(crd.getFirst().id());
        assertThat(bed.lading.leftBehind(bed.options().build())).hasSize(9);
    }

    @Test
    void anOperatorStaysForAUsersInstanceWithAFinalizerToo() {
        bed.complete(bed.payload(
                "1.0.0", "all.yaml", ballast(2), "0000_10_widgets_all.yaml", CRD + deployment("operator", "")));
        bed.kubectl(
                widget("v1", "name: users, finalizers: [example.com/cleanup]", ""),
                "apply",
                "--server-side",
                "-f",
                "-");

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", ballast(2))).leftBehind())
                .extracting(removal -> removal.id().kind())
                .contains("Deployment");
    }

    @Test
    void whatACreateOnlyWorkloadStillMountsIsNotPruned() {
        Function<String, String> using = name -> configMap(name, "")
                + mounting(
                        "configMap: {name: " + name + "}",
                        deployment("web", "release.openshift.io/create-only: 'true'", "", ""));
        bed.complete(bed.payload("1.0.0", "all.yaml", using.apply("old")));

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", using.apply("new")))
                        .leftBehind())
                .extracting(Removal::reason)
                .containsExactly(bed.text("Deployment $N/web needs it"));
    }

    @Test
    void aNewApiVersionIsTheSameObject() {
        String autoscaler =
                "---\n{apiVersion: autoscaling/%s, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}";
        bed.complete(bed.payload("1.0.0", "all.yaml", autoscaler.formatted("v1")));

        Outcome outcome = bed.complete(bed.payload("1.0.1", "all.yaml", autoscaler.formatted("v2")));

        assertThat(outcome.actions()).isEqualTo(Map.of(Action.UPDATE, 1));
        assertThat(outcome.pruned()).isEmpty();
    }

    @Test
    void onlyWhatInventoryUidAndMarkAgreeOnIsDeleted() {
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                ballast(3) + configMap("ours", "") + configMap("handed-over", "") + configMap("remade", "")));
        String labelled =
                "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: '%s', labels: {'lading.dev/release': '%s'}}}";
        bed.api.delete(bed.path("v1", "configmaps", "remade"));
        bed.api.apply(bed.path("v1", "configmaps", "remade"), "other", json(labelled, "remade", bed.name));
        bed.api.apply(bed.path("v1", "configmaps", "copied-label"), "other", json(labelled, "copied-label", bed.name));
        bed.api.apply(bed.path("v1", "configmaps", "handed-over"), "other", json(labelled, "handed-over", "another"));

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", ballast(3))).pruned())
                .extracting(ObjectId::name)
                .containsExactly("ours");
        assertThat(List.of("remade", "copied-label", "handed-over"))
                .allMatch(name -> bed.configMap(name).isPresent());
    }

    @Test
    void aHalfCopiedPayloadIsRefusedEvenUnderTheSameVersion() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(5)));

        assertThat(bed.refusals(bed.payload("1.0.0", "all.yaml", ballast(2))))
                .singleElement()
                .asString()
                .contains("[different-product]", "3 of the 5", "--name");
    }

    @Test
    void whatAFailedRunCreatedIsPrunedByTheNextAndNothingBeforeSuccess() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(2) + configMap("old", "")));
        Outcome failed = bed.apply(bed.payload(
                "1.0.1",
                "all.yaml",
                ballast(2) + configMap("stray", "") + job("breaks", "", "sandbox.lading.dev/fail: job")));
        assertThat(failed.succeeded()).isFalse();
        assertThat(bed.configMap("old")).isPresent();

        assertThat(bed.complete(bed.payload("1.0.2", "all.yaml", ballast(2))).pruned())
                .extracting(ObjectId::name)
                .containsExactlyInAnyOrder("old", "stray", "breaks");
    }

    @Test
    void pruningGoesDownTheLevelsAndNamesAFinalizerThatHoldsIt() {
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                ballast(2),
                "0000_10_a_all.yaml",
                configMap("low", ""),
                "0000_90_a_all.yaml",
                configMap("high", "")));
        bed.api.patch(
                bed.path("v1", "configmaps", "high"), "other", json("{metadata: {finalizers: ['example.com/hold']}}"));
        Loaded next = bed.payload("1.0.1", "all.yaml", ballast(2));

        Outcome held = bed.apply(next, bed.options().timeout(Duration.ofSeconds(2)));
        assertThat(held.message()).contains("example.com/hold");
        assertThat(held.progress().percent()).isLessThan(100);
        assertThat(bed.configMap("low")).isPresent();

        bed.api.patch(bed.path("v1", "configmaps", "high"), "other", json("{metadata: {finalizers: null}}"));
        assertThat(bed.complete(next).pruned()).extracting(ObjectId::name).containsExactly("low");
    }

    @Test
    void anOperatorStaysWhileItsInstanceHasAFinalizer() {
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                ballast(4),
                "0000_10_widgets_all.yaml",
                CRD + deployment("operator", "") + widget("v1", "name: w, finalizers: [example.com/cleanup]", ""),
                "0000_10_other_all.yaml",
                deployment("other", "")));

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", ballast(4))).pruned())
                .extracting(ObjectId::name)
                .containsExactly("other");
    }

    @Test
    void anEntryOfAKindThatIsNoLongerServedCountsAsGone() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(2) + CRD + widget("v1", "name: w", "")));
        bed.kubectl("", "delete", "crd", "widgets.$N.example.com");

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", ballast(2))).leftBehind())
                .isEmpty();
        assertThat(bed.plan(bed.payload("1.0.1", "all.yaml", ballast(2))).removals())
                .isEmpty();
    }

    @Test
    void largeManifestsLeaveASmallRecord() {
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                CRD.replace("a: {type: string}", "a: {type: string, description: " + "x".repeat(600_000) + "}")));

        assertThat(bed.api
                        .get(bed.text("/api/v1/namespaces/lading-system/configmaps/$N.inventory.0"))
                        .toString())
                .hasSizeLessThan(2000);
        assertThat(bed.api
                        .get(bed.text("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.$N.example.com"))
                        .path("metadata")
                        .toString())
                .hasSizeLessThan(2000);
    }

    @Test
    void uninstallDoesNotCascadeFromAClusterVersionThatAnotherToolMade() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", ballast(1));
        bed.complete(payload);
        String path = bed.text("/apis/config.openshift.io/v1/clusterversions/$N");
        bed.api.patch(path, "test", json("{metadata: {managedFields: [{}]}}"));
        bed.api.apply(
                bed.path("v1", "configmaps", "owned"),
                "cluster-version-operator",
                json(
                        "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: 'owned', ownerReferences: [{apiVersion: 'config.openshift.io/v1', kind: 'ClusterVersion', name: '%s', uid: '%s'}]}}",
                        bed.name, Meta.uid(bed.api.get(path))));

        bed.lading.uninstall(bed.options().build());

        await().atMost(Duration.ofSeconds(90)).until(() -> bed.api.find(path).isEmpty());
        assertThat(bed.configMap("owned").orElseThrow().at("/metadata/ownerReferences"))
                .isEmpty();
    }

    @Test
    void noAnnotationDeletesLadingsOwnNamespace() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(1)));
        String home =
                "---\n{apiVersion: v1, kind: Namespace, metadata: {name: lading-system, annotations: {release.openshift.io/delete: 'true'}}}";

        assertThat(bed.plan(bed.payload("1.0.1", "all.yaml", ballast(1) + home)).writes())
                .isEmpty();
    }

    @Test
    void uninstallFollowsTheSameRulesAndPruneFinishesIt() {
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                configMap("settings", "") + "---\n{apiVersion: v1, kind: Secret, metadata: {name: password}}"));
        Options options = bed.options().build();

        assertThat(bed.lading.uninstall(options).pruned())
                .extracting(ObjectId::name)
                .containsExactly("settings");
        assertThat(bed.lading.status(bed.name)).isEmpty();
        assertThat(bed.api.find(bed.path("v1", "secrets", "password"))).isPresent();

        assertThat(bed.lading.prune(bed.lading.leftBehind(options), options).pruned())
                .extracting(ObjectId::name)
                .containsExactly("password");
        assertThat(bed.api.find(bed.text("/api/v1/namespaces/lading-system/configmaps/$N.inventory.0")))
                .isEmpty();
    }
}
