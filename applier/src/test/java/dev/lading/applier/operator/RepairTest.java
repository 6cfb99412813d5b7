package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.desired.Marks;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.options.Choices;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.updates.Pause;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RepairTest extends SceneTest {
    private static final String SECRET =
            "---\n{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: " + Scene.SECRET
                    + "}}\n";

    @Test
    void putsBackWhatIsEditedUnlabelledOrDeleted() {
        Replica replica = scene.run(scene.release("1.0.0", Scene.configMap("other", "o") + SECRET));
        scene.reaches("1.0.0");
        String secret = bed.path("v1", "secrets", "login");
        JsonNode password = bed.api.get(secret).path("data");

        scene.edit("settings", "kubectl-edit", "edited");
        bed.api.delete(bed.path("v1", "configmaps", "other"));
        bed.api.patch(secret, "kubectl-edit", Terse.json("{stringData: {password: 'guess'}}"));
        scene.holds("settings", "1.0.0");
        scene.holds("other", "o");
        scene.until("the Secret is back", () -> bed.api.get(secret).path("data").equals(password));
        bed.kubectl("", "label", "configmap", "other", Marks.RELEASE + "-");

        scene.until(
                "four repairs", () -> replica.heard(OperatorEvent.Drifted.class).size() == 4);
        assertThat(Marks.owner(bed.configMap("other").orElseThrow())).isEqualTo(bed.name);
        assertThat(scene.said()).contains("data.value set by kubectl-edit");
        assertThat(scene.versions()).containsExactly("1.0.0");
        assertThat(bed.kubectl("", "describe", "clusterversion", "$N")).contains("Leading", "InstallStarted");
    }

    @Test
    void atRestWritesOnlyItsLeaseWhateverOthersAddOrReport() {
        Replica replica = scene.run(scene.release("1.0.0", Scene.deployment("web", "") + SECRET));
        scene.reaches("1.0.0");
        scene.lacks("Upgradeable");
        scene.turns(replica);
        Instant since = Instant.now();
        int lines = replica.log.size();

        bed.api.patch(
                bed.path("v1", "configmaps", "settings"), "injector", Terse.json("{data: {added: 'by another'}}"));
        bed.api.patch(
                bed.path("apps/v1", "deployments", "web") + "/status",
                "other",
                Terse.json("{status: {collisionCount: 3}}"));
        scene.turns(replica);

        assertThat(Bed.writes(bed.sandbox, since))
                .filteredOn(write -> !write.resource().equals("leases"))
                .isEmpty();
        assertThat(replica.log).hasSize(lines);
    }

    @Test
    void namesAFightAndBacksOffWithoutSlowingOtherRepairs() {
        Replica replica = scene.run(scene.release("1.0.0", Scene.configMap("other", "o")));
        scene.reaches("1.0.0");

        for (int round = 0; round < 4; round++) {
            scene.edit("settings", "rival", "mine");
            scene.holds("settings", "1.0.0");
        }
        scene.condition("Contested", "True", "settings: data.value keeps being changed by rival");
        scene.edit("settings", "rival", "mine");
        scene.edit("other", "kubectl-edit", "edited");
        scene.holds("settings", "1.0.0");
        scene.lacks("Contested");

        assertThat(replica.heard(OperatorEvent.Drifted.class)).hasSize(6);
        assertThat(replica.heard(OperatorEvent.Fights.class))
                .map(OperatorEvent.Fights::current)
                .containsExactly(
                        List.of(new OperatorEvent.Fight(
                                Resource.CONFIG_MAPS.id(bed.name, "settings"), "data.value", "rival")),
                        List.of());
    }

    @Test
    void reportsAnUnhealthyObjectWithItsCauseAndStillRepairsTheRest() {
        scene.run(scene.release("1.0.0", Scene.deployment("web", "")));
        scene.reaches("1.0.0");

        bed.kubectl("", "annotate", "pods", "--all", "sandbox.lading.dev/fail=crash-loop");
        assertThat(scene.condition("Failing", "True", "crash loop").message()).contains("web");
        bed.api.delete(bed.path("v1", "configmaps", "settings"));
        scene.holds("settings", "1.0.0");
        bed.kubectl("", "annotate", "pods", "--all", "sandbox.lading.dev/fail-");

        scene.condition("Failing", "False", "");
        scene.condition("Progressing", "False", "Cluster version is 1.0.0");
    }

    @Test
    void aPauseProtectsAHotfixAcrossARestartAndListsIt() {
        Path payload = scene.release("1.0.0", "");
        Replica first = scene.run(payload);
        scene.reaches("1.0.0");

        scene.requests.pause();
        scene.edit("settings", "kubectl-edit", "hotfix");
        scene.condition("Paused", "True", "settings: data.value set by kubectl-edit");
        first.close();
        Replica second = scene.run(payload);
        scene.turns(second);

        assertThat(scene.value("settings")).isEqualTo("hotfix");
        assertThat(second.heard(OperatorEvent.Paused.class)).containsExactly(new OperatorEvent.Paused(true));
        assertThat(Pause.waiting(bed.status())).hasSize(1);
        scene.requests.resume();
        scene.holds("settings", "1.0.0");
        scene.lacks("Paused");
    }

    @Test
    void followsOverridesAndCapabilitiesLive() {
        String console = """
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: console, annotations: {capability.openshift.io/name: Console}}
                data: {value: c}
                """;
        Path payload = scene.release("1.0.0", console);
        Choices none = new Choices("", "", "", Set.of(), "None", Set.of());
        bed.apply(
                Sources.open(payload.toString(), SourceOptions.defaults()),
                bed.options().choices(none));
        Replica replica = scene.run(payload);

        scene.patchVersion(
                "{spec: {overrides: [{group: '', kind: 'ConfigMap', namespace: '$N', name: 'settings', unmanaged: true}]}}");
        scene.edit("settings", "kubectl-edit", "mine");
        assertThat(scene.condition("Upgradeable", "False", "overrides").reason())
                .isEqualTo("ClusterVersionOverridesSet");
        scene.turns(replica);
        assertThat(scene.value("settings")).isEqualTo("mine");
        assertThat(scene.value("console")).isEqualTo("(absent)");

        scene.patchVersion("{spec: {overrides: null}}");
        scene.holds("settings", "1.0.0");
        scene.patchVersion("{spec: {capabilities: {additionalEnabledCapabilities: ['Console']}}}");
        scene.holds("console", "c");
        scene.patchVersion("{spec: {capabilities: {additionalEnabledCapabilities: null}}}");
        scene.condition("ImplicitlyEnabledCapabilities", "True", "Console");
        scene.patchVersion("{spec: {capabilities: {baselineCapabilitySet: 'v9'}}}");
        scene.condition("Invalid", "True", "spec.capabilities");
        scene.edit("console", "kubectl-edit", "edited");
        scene.holds("console", "c");
    }

    @Test
    void leavesAloneWhatWasLeftBehindOrTakenByAnotherRelease() {
        bed.complete(bed.payload("0.9.0", "all.yaml", Scene.configMap("settings", "0") + SECRET));
        Replica replica = scene.run(scene.release("0.9.1", ""));
        scene.reaches("0.9.1");

        bed.api.delete(bed.path("v1", "secrets", "login"));
        bed.kubectl("", "label", "--overwrite", "configmap", "settings", Marks.RELEASE + "=another");
        assertThat(scene.condition("Failing", "True", "another").reason()).isEqualTo("ForeignOwner");

        assertThat(bed.api.find(bed.path("v1", "secrets", "login"))).isEmpty();
        assertThat(replica.heard(OperatorEvent.Drifted.class)).isEmpty();
    }

    @Test
    void aRefusedRepairIsReportedWithoutItsSecretAndDelaysNoOther() {
        scene.run(scene.release("1.0.0", SECRET));
        scene.reaches("1.0.0");

        bed.api.patch(
                bed.path("v1", "secrets", "login"),
                "vandal",
                Terse.json("{immutable: true, stringData: {password: 'guess'}}"));
        scene.condition("Failing", "True", "login");
        scene.edit("settings", "kubectl-edit", "edited");
        scene.holds("settings", "1.0.0");
        assertThat(bed.status().toString()).doesNotContain(Scene.SECRET);
        bed.api.delete(bed.path("v1", "secrets", "login"));

        scene.condition("Failing", "False", "");
        assertThat(bed.api.find(bed.path("v1", "secrets", "login"))).isPresent();
    }

    @Test
    void putsBackACrdWithItsInstancesButRunsNoJobAgainEvenWithoutItsInventory() {
        Path payload = scene.release("1.0.0", """
                ---
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.$N.lading.test}
                spec:
                  group: $N.lading.test
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                ---
                {apiVersion: $N.lading.test/v1, kind: Widget, metadata: {name: one}}
                ---
                apiVersion: batch/v1
                kind: Job
                metadata: {name: once}
                spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: example.invalid/main}]}}}
                """);
        try (var _ = scene.run(payload)) {
            scene.reaches("1.0.0");
        }
        bed.kubectl("", "delete", "configmaps", "-n", "lading-system", "-l", Inventory.selector(bed.name));
        Replica replica = scene.run(payload);
        scene.until("everything is adopted", () -> replica.reasons().contains("Completed"));
        String widget = bed.path("$N.lading.test/v1", "widgets", "one");
        String uid = Meta.uid(bed.api.get(widget));

        bed.kubectl("", "delete", "job/once", "crd/widgets.$N.lading.test", "--wait=false");

        scene.until("the Widget is back", () -> !Meta.uid(bed.api.get(widget)).equals(uid));
        assertThat(bed.api.find(bed.path("batch/v1", "jobs", "once"))).isEmpty();
        assertThat(scene.versions()).containsExactly("1.0.0");
    }

    @Test
    void restoresItsOwnStateFromMemory() {
        Replica replica = scene.run(scene.release("1.0.0", ""));
        scene.reaches("1.0.0");
        scene.turns(replica);
        ClusterVersion before = bed.status();
        String lease = "/apis/coordination.k8s.io/v1/namespaces/lading-system/leases/lading-" + bed.name;

        bed.api.delete(scene.versionPath());
        bed.api.delete(lease);
        bed.kubectl("", "delete", "configmaps", "-n", "lading-system", "-l", Inventory.selector(bed.name));
        scene.until("the history is back", () -> bed.status().history().equals(before.history()));
        bed.api.patch(
                scene.versionPath() + "/status",
                "vandal",
                Terse.json("{status: {desired: {version: '9.9.9'}, conditions: null}}"));

        scene.until("the release is back", () -> bed.status().desired().equals(before.desired()));
        scene.condition("Available", "True", "1.0.0");
        scene.until(
                "the inventory is back",
                () -> Inventory.read(bed.lading.api(), bed.name).entries().size() == 1);
        scene.until("the Lease is back", () -> bed.api.find(lease).isPresent());
        assertThat(bed.status().clusterId()).isEqualTo(before.clusterId());
        assertThat(replica.heard(OperatorEvent.Leading.class)).hasSize(2);
    }
}
