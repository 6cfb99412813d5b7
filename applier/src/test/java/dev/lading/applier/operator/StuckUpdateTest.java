package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.fixtures.Yaml;
import dev.lading.applier.options.Options;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Drift while an update waits at level 30 for a Deployment that does not come up. */
class StuckUpdateTest extends SceneTest {
    private static final String SLOW = "sandbox.lading.dev/delay: 1h";

    @Test
    void putsBackWhatTheClusterHasHadButWritesNothingNewAheadOfItsLevel() {
        Replica replica = stuckUpdate(bed.options(), () -> {});

        scene.edit("changed", "kubectl-edit", "edited");
        bed.api.delete(bed.path("v1", "secrets", "login"));
        scene.edit("early", "kubectl-edit", "edited");
        bed.api.delete(bed.path("v1", "configmaps", "same"));

        scene.holds("early", "1.1.0");
        scene.holds("same", "always");
        scene.turns(replica);
        assertThat(scene.value("changed")).isEqualTo("edited");
        assertThat(scene.value("added")).isEqualTo("(absent)");
        assertThat(bed.api.find(bed.path("v1", "secrets", "login"))).isEmpty();
        assertThat(replica.reasons()).doesNotContain("UpdateFailed", "UpdateResumed");
        finish();
    }

    @Test
    void putsBackWhatWentMissingBeforeThePassWasPlanned() {
        stuckUpdate(bed.options().timeout(Duration.ofSeconds(1)), () -> {
            bed.api.delete(bed.path("v1", "configmaps", "same"));
            bed.api.delete(bed.path("v1", "secrets", "login"));
        });

        scene.holds("same", "always");

        assertThat(bed.api.find(bed.path("v1", "secrets", "login"))).isEmpty();
        assertThat(scene.value("changed")).isEqualTo("1.0.0");
    }

    @Test
    void finishesAfterALaterWorkloadWasPutBackAndRespectsAPause() {
        Replica replica = stuckUpdate(bed.options(), () -> {
            bed.kubectl("", "scale", "deployment/late", "--replicas=2");
            bed.complete(Sources.open(scene.folder.resolve("1.0.0").toString(), SourceOptions.defaults()));
        });

        bed.api.delete(bed.path("apps/v1", "deployments", "late"));
        scene.until(
                "it is back",
                () -> bed.api.find(bed.path("apps/v1", "deployments", "late")).isPresent());
        scene.edit("early", "kubectl-edit", "edited");
        scene.holds("early", "1.1.0");

        scene.requests.pause();
        scene.edit("early", "kubectl-edit", "hotfix");
        scene.turns(replica);
        assertThat(scene.value("early")).isEqualTo("hotfix");
        scene.requests.resume();
        finish();
    }

    @Test
    void leavesReplicasToAnAutoscalerThatIsYetToBePruned() {
        String autoscaler = """
                {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: late},
                 spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: scaled}}}
                """;
        String scaled = Yaml.deployment("scaled", "");
        bed.complete(bed.payload("1.0.0", "0000_10_base_scaled.yaml", autoscaler + scaled));
        Path next = release("1.1.0", SLOW, "");
        Scene.file(next.resolve("0000_10_base_scaled.yaml"), scaled);
        Replica replica = scene.run(next);
        scene.condition("Waiting", "True", "web");

        bed.kubectl("", "scale", "deployment/scaled", "--replicas=3");
        scene.edit("early", "kubectl-edit", "edited");
        scene.holds("early", "1.1.0");
        scene.turns(replica);

        assertThat(bed.api
                        .get(bed.path("apps/v1", "deployments", "scaled"))
                        .at("/spec/replicas")
                        .asInt())
                .isEqualTo(3);
    }

    private Replica stuckUpdate(Options.Builder options, Runnable before) {
        bed.complete(Sources.open(release("1.0.0", "", "").toString(), SourceOptions.defaults()));
        before.run();
        Replica replica =
                scene.run(bed.sandbox.kubeconfig(), options, release("1.1.0", SLOW, Scene.configMap("added", "new")));
        scene.condition("Waiting", "True", "web");
        return replica;
    }

    private void finish() {
        bed.kubectl("", "annotate", "--overwrite", "pods", "-l", "app=web", "sandbox.lading.dev/delay=0s");
        scene.reaches("1.1.0");
        assertThat(scene.value("early")).isEqualTo("1.1.0");
        assertThat(scene.value("changed")).isEqualTo("1.1.0");
        assertThat(scene.versions()).containsExactly("1.0.0", "1.1.0");
    }

    private Path release(String version, String webAnnotations, String more) {
        Path folder = scene.release(version, "");
        Scene.file(folder.resolve("0000_10_base_all.yaml"), Scene.configMap("early", version));
        Scene.file(folder.resolve("0000_30_web_all.yaml"), Scene.deployment("web", webAnnotations));
        Scene.file(
                folder.resolve("0000_70_late_all.yaml"),
                Scene.configMap("same", "always")
                        + Scene.configMap("changed", version)
                        + Scene.deployment("late", "")
                        + "---\n{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: v%s}}\n"
                                .formatted(version)
                        + more);
        return folder;
    }
}
