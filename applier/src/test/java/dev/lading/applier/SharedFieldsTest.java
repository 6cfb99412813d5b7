package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.service;
import static dev.lading.applier.fixtures.Yaml.version;
import static dev.lading.applier.fixtures.Yaml.widget;
import static dev.lading.applier.fixtures.Yaml.widgetCrd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fields.FieldChange;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Change;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Event;
import dev.lading.payload.Json;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Living with the other writers of an object. */
class SharedFieldsTest {
    @AutoClose
    final Bed bed = new Bed();

    final String web = bed.path("apps/v1", "deployments", "web");

    @ParameterizedTest
    @ValueSource(strings = {"apply", "apply --server-side", "create", "create --field-manager=helm"})
    void aFieldThatThePreviousToolSetGoesWithAdoptionAndThePlanSaysSo(String command) {
        bed.kubectl(configMap("settings", "a: '1', b: '2'"), (command + " -f -").split(" "));
        bed.api.patch(bed.path("v1", "configmaps", "settings"), "controller", json("{data: {c: '3'}}"));
        Loaded payload = bed.payload("1.0.0", "all.yaml", configMap("settings", "a: '1'"));

        Change planned = bed.plan(payload).changes().getFirst();
        bed.complete(payload);

        assertThat(planned.action()).isEqualTo(Action.ADOPT);
        assertThat(planned.diff())
                .filteredOn(field -> field.path().startsWith("data"))
                .containsExactly(new FieldChange("data.b", "\"2\"", null));
        assertThat(bed.configMap("settings").orElseThrow().path("data")).isEqualTo(json("{a: '1', c: '3'}"));
    }

    @Test
    void aHandEditIsOverriddenOnRecordAndAnAddedFieldGoesOnlyWhenAsked() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", deployment("web", ""));
        bed.complete(payload);
        bed.kubectl("", "patch", "deployment", "web", "-p", "{\"spec\": {\"replicas\": 3}}");
        bed.kubectl("", "set", "env", "deployment/web", "DEBUG=1");

        assertThat(bed.plan(payload).changes().getFirst().handEdits()).containsOnlyKeys("kubectl-set");
        bed.complete(payload);
        assertThat(bed.heard(Event.Applied.class).getLast().overrode())
                .isEqualTo(Map.of("kubectl-patch", List.of("spec.replicas")));
        assertThat(bed.api.get(web).at("/spec/replicas").asInt()).isEqualTo(1);
        assertThat(bed.api.get(web).toString()).contains("DEBUG");

        bed.apply(payload, bed.options().removesHandEdits(true));
        assertThat(bed.api.get(web).toString()).doesNotContain("DEBUG");
    }

    @Test
    void losingTheInventoryTakesNothingThatOthersAdded() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", configMap("settings", "a: '1'"));
        bed.complete(payload);
        bed.kubectl(configMap("settings", "mine: '2'"), "apply", "--server-side", "-f", "-");
        bed.api.delete(bed.text("/api/v1/namespaces/lading-system/configmaps/$N.inventory.0"));

        assertThat(bed.complete(payload).actions()).isEqualTo(Map.of(Action.ADOPT, 1));
        assertThat(bed.configMap("settings").orElseThrow().path("data")).isEqualTo(json("{a: '1', mine: '2'}"));
    }

    @Test
    void aSecretMayWrapItsBase64AndIgnoreAKeyOfItsStringData() {
        String secret =
                "{apiVersion: v1, kind: Secret, metadata: {name: s, labels: {v: %s}, annotations: {lading.dev/ignore-fields: stringData.password}}, data: {wrapped: \"b25l\\nb25l\\n\"}, stringData: {password: placeholder}}";
        bed.complete(bed.payload("1.0.0", "all.yaml", secret.formatted("old")));
        bed.api.patch(bed.path("v1", "secrets", "s"), "rotator", json("{data: {password: 'bmV3'}}"));

        assertThat(bed.complete(bed.payload("1.0.0", "all.yaml", secret.formatted("old")))
                        .actions())
                .isEqualTo(Map.of(Action.UNCHANGED, 1));
        bed.complete(bed.payload("1.0.1", "all.yaml", secret.formatted("new")));
        assertThat(bed.api.get(bed.path("v1", "secrets", "s")).path("data"))
                .isEqualTo(json("{wrapped: 'b25lb25l', password: 'bmV3'}"));
    }

    @Test
    void replicasComeBackWhenTheAutoscalerGoes() {
        String autoscaler =
                "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}";
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "") + autoscaler));
        bed.complete(bed.payload("1.0.1", "all.yaml", deployment("web", "", "replicas: 2", "") + autoscaler));
        assertThat(bed.api.get(web).at("/spec/replicas").asInt()).isEqualTo(1);

        bed.complete(bed.payload("1.0.2", "all.yaml", deployment("web", "", "replicas: 2", "")));

        assertThat(bed.api.get(web).at("/spec/replicas").asInt()).isEqualTo(2);
    }

    @Test
    void everyKindOfDriftIsRepairedAndOthersAdditionsAreNot() {
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                Stream.of("changed", "emptied", "unlabelled", "replaced", "extended")
                        .map(name -> configMap(name, "k: v"))
                        .collect(Collectors.joining()));
        bed.complete(payload);
        Map.of(
                        "changed",
                        "{data: {k: 'x'}}",
                        "emptied",
                        "{data: null}",
                        "unlabelled",
                        "{metadata: {labels: null}}",
                        "extended",
                        "{data: {other: 'x'}}")
                .forEach((name, patch) -> bed.api.patch(bed.path("v1", "configmaps", name), "other", json(patch)));
        bed.api.apply(
                bed.path("v1", "configmaps", "replaced"),
                "lading",
                json(
                        "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: 'replaced', labels: {'lading.dev/release': '%s'}}, data: {k: 'x'}}",
                        bed.name));

        assertThat(bed.complete(payload).actions()).isEqualTo(Map.of(Action.REPAIR, 4, Action.UNCHANGED, 1));
        assertThat(bed.complete(payload).actions()).isEqualTo(Map.of(Action.UNCHANGED, 5));
    }

    @Test
    void anAutoscalersReplicasAreLeftAlone() {
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "", "replicas: 2", "")));
        bed.kubectl("", "autoscale", "deployment", "web", "--min=3", "--max=8");
        await().atMost(Duration.ofSeconds(40))
                .until(() -> bed.api.get(web).at("/spec/replicas").asInt() == 3);

        assertThat(bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "", "replicas: 2", "")))
                        .actions())
                .isEqualTo(Map.of(Action.UNCHANGED, 1));
        bed.complete(bed.payload("1.0.1", "all.yaml", deployment("web", "v: new", "replicas: 2", "")));
        assertThat(bed.api.get(web).at("/spec/replicas").asInt()).isEqualTo(3);
    }

    @Test
    void leavingReplicasOutKeepsTheirNumber() {
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "", "replicas: 3", "")));

        bed.complete(bed.payload("1.0.1", "all.yaml", deployment("web", "", "", "")));

        assertThat(bed.api.get(web).at("/spec/replicas").asInt()).isEqualTo(3);
    }

    @Test
    void ignoredFieldsAreSetAtCreationOnly() {
        String settings =
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {lading.dev/ignore-fields: data.theirs}}, data: {theirs: start, ours: %s}}";
        bed.complete(bed.payload("1.0.0", "all.yaml", settings.formatted("old")));
        bed.api.patch(bed.path("v1", "configmaps", "settings"), "controller", json("{data: {theirs: 'tuned'}}"));

        assertThat(bed.complete(bed.payload("1.0.0", "all.yaml", settings.formatted("old")))
                        .actions())
                .isEqualTo(Map.of(Action.UNCHANGED, 1));
        bed.complete(bed.payload("1.0.1", "all.yaml", settings.formatted("new")));
        assertThat(bed.configMap("settings").orElseThrow().path("data"))
                .isEqualTo(json("{theirs: 'tuned', ours: 'new'}"));
    }

    @Test
    void anInjectedCaBundleSurvivesAndDoesNotOutliveItsWebhook() {
        String crd = widgetCrd(version("v1", true, "a"))
                .replace("example.com}", "example.com, annotations: {cert-manager.io/inject-ca-from: a/b, v: '%s'}}")
                .replace("scope:", "%s scope:");
        String conversion =
                "conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {caBundle: Cg==, service: {namespace: $N, name: hook}}}},";
        String path = bed.text("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.$N.example.com");
        bed.complete(bed.payload("1.0.0", "all.yaml", crd.formatted(1, conversion) + service("hook") + ballast(1)));
        String injected = await().until(
                        () -> Json.text(bed.api.get(path), "/spec/conversion/webhook/clientConfig/caBundle"),
                        bundle -> bundle.length() > 4);

        bed.complete(bed.payload("1.0.1", "all.yaml", crd.formatted(2, conversion) + service("hook") + ballast(1)));
        assertThat(Json.text(bed.api.get(path), "/spec/conversion/webhook/clientConfig/caBundle"))
                .isEqualTo(injected);

        bed.complete(bed.payload("1.0.2", "all.yaml", crd.formatted(3, "") + ballast(1)));
        assertThat(bed.api.get(path).at("/spec/conversion")).isEqualTo(json("{strategy: 'None'}"));
    }

    @Test
    void aPortRenumberedByHandIsPutBack() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", service("web"));
        bed.complete(payload);
        bed.api.patch(
                bed.path("v1", "services", "web"),
                "kubectl-edit",
                json("{spec: {ports: [{name: 'https', port: 444, targetPort: 8443}]}}"));

        bed.complete(payload);

        assertThat(Json.items(bed.api.get(bed.path("v1", "services", "web")), "/spec/ports"))
                .extracting(port -> port.path("port").asInt())
                .containsExactly(443);
    }

    @Test
    void anyOtherLeftoverThatMakesTheObjectInvalidIsNamedWithItsOwner() {
        bed.complete(bed.payload(
                "1.0.0",
                "all.yaml",
                deployment("web", "").replace("containers:", "volumes: [{name: v, emptyDir: {}}], containers:")));
        bed.api.apply(
                web,
                "injector",
                json(
                        "{apiVersion: 'apps/v1', kind: 'Deployment', metadata: {name: 'web'}, spec: {template: {spec: {containers: [{name: 'app', volumeMounts: [{name: 'v', mountPath: '/v'}]}]}}}}"));

        assertThat(bed.refusals(bed.payload("1.0.1", "all.yaml", deployment("web", ""))))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("volumeMounts", "(set by injector)");
    }

    @Test
    void anAggregatedRoleKeepsItsGatheredRules() {
        String roles = """
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $N, labels: {v: '%s'}}, rules: [], aggregationRule: {clusterRoleSelectors: [{matchLabels: {into: $N}}]}}
            ---
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: $N-part, labels: {into: $N}}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
            """;
        bed.complete(bed.payload("1.0.0", "all.yaml", roles.formatted(1)));
        await().until(() -> !bed.api
                .get(bed.text("/apis/rbac.authorization.k8s.io/v1/clusterroles/$N"))
                .path("rules")
                .isEmpty());

        assertThat(bed.plan(bed.payload("1.0.1", "all.yaml", roles.formatted(2)))
                        .changes()
                        .getFirst()
                        .diff())
                .extracting(FieldChange::path)
                .containsExactly("metadata.labels.v");
    }

    @Test
    void aKeyRemovedFromStringDataLeavesTheSecretAndANewValueIsANewAttempt() {
        String secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {a: b2xk}, stringData: {%s}}";
        bed.complete(bed.payload("1.0.0", "all.yaml", secret.formatted("a: one, b: two")));
        bed.complete(bed.payload("1.0.0", "all.yaml", secret.formatted("a: one")));
        String hash = bed.status().versionHash();
        assertThat(bed.api.get(bed.path("v1", "secrets", "s")).path("data")).isEqualTo(json("{a: 'b25l'}"));

        assertThat(bed.complete(bed.payload("1.0.0", "all.yaml", secret.formatted("a: two")))
                        .actions())
                .isEqualTo(Map.of(Action.UPDATE, 1));
        assertThat(bed.status().history()).hasSize(3);
        assertThat(bed.status().versionHash()).isEqualTo(hash);
    }

    @Test
    void switchingToRecreateKeepsTheDeployment() {
        bed.complete(bed.payload("1.0.0", "all.yaml", deployment("web", "")));
        String uid = Meta.uid(bed.api.get(web));

        bed.complete(
                bed.payload("1.0.1", "all.yaml", deployment("web", "", "replicas: 1, strategy: {type: Recreate}", "")));

        assertThat(bed.api.get(web).at("/spec/strategy")).isEqualTo(json("{type: 'Recreate'}"));
        assertThat(Meta.uid(bed.api.get(web))).isEqualTo(uid);
    }

    @Test
    void emptyingAMapLeavesAnEmptyMap() {
        assertEmptiedMapStays(bed);
    }

    @Test
    @Tag("tools")
    void emptyingAMapLeavesAnEmptyMapOnAnOldServer() {
        try (Sandbox old = Sandbox.start(SandboxOptions.defaults().withKubernetesVersion("1.21"));
                Bed there = new Bed(old)) {
            assertEmptiedMapStays(there);
        }
    }

    @Test
    void anUnmanagedObjectIsSkippedAndBlocksOnlyMinorUpgrades() {
        bed.complete(bed.payload("1.0.0", "all.yaml", configMap("mine", "v: old")));
        bed.api.patch(
                bed.text("/apis/config.openshift.io/v1/clusterversions/$N"),
                "admin",
                json(
                        "{spec: {overrides: [{group: '', kind: 'ConfigMap', namespace: '%s', name: 'mine', unmanaged: true}]}}",
                        bed.name));

        assertThat(bed.complete(bed.payload("1.0.1", "all.yaml", configMap("mine", "v: new")))
                        .actions())
                .isEqualTo(Map.of(Action.UNMANAGED, 1));
        assertThat(bed.configMap("mine").orElseThrow().at("/data/v").asString()).isEqualTo("old");
        assertThat(bed.refusals(bed.payload("1.1.0", "all.yaml", configMap("mine", "v: new"))))
                .extracting(Problem::check)
                .containsExactly(Check.UPGRADEABLE);
    }

    private static void assertEmptiedMapStays(Bed bed) {
        bed.complete(bed.payload(
                "1.0.0", "all.yaml", widgetCrd(version("v1", true, "a")) + widget("v1", "name: w", "a: b")));

        bed.complete(
                bed.payload("1.0.1", "all.yaml", widgetCrd(version("v1", true, "a")) + widget("v1", "name: w", "")));

        assertThat(bed.api.get(bed.path("$N.example.com/v1", "widgets", "w")).path("spec"))
                .isEqualTo(json("{}"));
    }
}
