package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.kube.Call;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.options.Check;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.OwnCrds;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SuccessionTest extends SceneTest {
    private static final String SLOW = Scene.deployment("lading", "sandbox.lading.dev/delay: 1h");

    @Test
    void oneOfTwoReplicasWritesAndTheOtherTakesOver() {
        Path payload = scene.release("1.0.0", "");
        Replica first = scene.run(payload);
        scene.reaches("1.0.0");
        Replica second = scene.run(payload);
        scene.until("the second stands by", () -> second.reasons().contains("StandingBy") && second.operator.ready());
        scene.until(
                "the second sees the release",
                () -> !second.heard(OperatorEvent.VersionSeen.class).isEmpty());
        scene.until(
                "the second watches",
                () -> second.calls.stream().map(Call::method).anyMatch("WATCH"::equals));
        assertThat(second.calls).map(Call::method).containsOnly("GET", "WATCH");

        first.close();
        scene.edit("settings", "kubectl-edit", "edited");

        scene.holds("settings", "1.0.0");
        assertThat(second.leading()).isTrue();
        assertThat(second.operator.healthy()).isTrue();
        assertThat(scene.versions()).containsExactly("1.0.0");
    }

    @Test
    void refusesAnApplyAndStandsByAgainWhenItsLeaseIsTaken() {
        Replica replica = scene.run(
                bed.sandbox.kubeconfig(),
                bed.options().leaseDuration(Duration.ofSeconds(3)),
                scene.release("1.0.0", ""));
        scene.reaches("1.0.0");
        assertThatThrownBy(() -> bed.apply(bed.payload("1.0.1", "all.yaml", Scene.configMap("settings", "x"))))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("lading upgrade");

        // A holder that never renews is what `kill -9` leaves behind.
        bed.api.patch(
                "/apis/coordination.k8s.io/v1/namespaces/lading-system/leases/lading-" + bed.name,
                "test",
                Terse.json("{spec: {holderIdentity: 'dead', leaseDurationSeconds: 2}}"));
        scene.until("it stands by", () -> replica.reasons().contains("LeaseLost"));
        scene.edit("settings", "kubectl-edit", "edited");

        scene.holds("settings", "1.0.0");
        assertThat(replica.reasons()).containsSubsequence("Leading", "LeaseLost", "StandingBy", "Leading");
    }

    @Test
    void aSuccessorFinishesTheUpgradeThatReplacedItsPredecessorEvenAfterAPause() {
        Path payload = scene.release("1.0.0", "");
        Replica old = scene.run(payload);
        scene.reaches("1.0.0");
        scene.write(payload, "1.1.0", SLOW);
        scene.condition("Waiting", "True", "lading");
        scene.requests.pause();
        scene.condition("Paused", "True", "the update to 1.1.0 continues");
        scene.requests.resume();
        scene.until("it goes on", () -> old.reasons().contains("UpdateResumed"));

        Replica successor = scene.run(payload);
        old.close();
        scene.until("the successor goes on", () -> successor.reasons().contains("UpdateResumed"));
        bed.kubectl("", "annotate", "--overwrite", "pods", "--all", "sandbox.lading.dev/delay=0s");

        scene.reaches("1.1.0");
        assertThat(scene.versions()).containsExactly("1.0.0", "1.1.0");
    }

    @Test
    void keepsNoPlanOfAPassThatHasEnded() {
        Path payload = scene.release("1.0.0", Scene.deployment("web", ""));
        Replica replica = scene.run(payload);
        scene.reaches("1.0.0");
        scene.write(payload, "1.1.0", "");
        scene.reaches("1.1.0");

        assertThat(replica.plans).hasSizeGreaterThan(1);
        scene.until("every plan is collected", () -> {
            System.gc();
            return replica.plans.stream().allMatch(plan -> plan.refersTo(null));
        });
    }

    @Test
    void takesANewPayloadOnARestartButNeverOneThatTheReleaseHasLeft() {
        Path one = scene.release("1.0.0", "");
        Path two = scene.release("1.1.0", "");
        try (var _ = scene.run(one)) {
            scene.reaches("1.0.0");
        }
        try (var _ = scene.run(two)) {
            scene.reaches("1.1.0");
        }

        scene.run(bed.sandbox.kubeconfig(), bed.options().waive(Set.of(Check.DOWNGRADE)), one);
        scene.condition("ReleaseAccepted", "False", "local files that this operator does not have");
        assertThat(scene.value("settings")).isEqualTo("1.1.0");

        scene.requests.to("1.0.0");
        scene.reaches("1.0.0");
        scene.condition("ReleaseAccepted", "True", "1.0.0");
    }

    @Test
    void doesNotUndoWhatApplyChangedUnderTheSameVersionWhileItWasDown() {
        Path payload = scene.release("1.0.0", "");
        try (Replica replica = scene.run(payload)) {
            scene.reaches("1.0.0");
            scene.turns(replica);
        }
        bed.complete(bed.payload("1.0.0", "all.yaml", Scene.configMap("settings", "fixed")));

        scene.run(payload);

        scene.condition("ReleaseAccepted", "False", "local files that this operator does not have");
        assertThat(scene.value("settings")).isEqualTo("fixed");
    }

    @Test
    void saysWhyItsFirstPayloadIsRefusedAndInstallsTheFix() {
        OwnCrds.all().forEach(crd -> bed.api.establish(crd.expanded()));
        Path payload =
                scene.release("1.0.0", "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: odd}, colour: red}");
        scene.run(payload);

        assertThat(scene.condition("ReleaseAccepted", "False", "colour").reason())
                .isEqualTo("PreconditionChecks");
        assertThat(scene.value("settings")).isEqualTo("(absent)");
        scene.write(payload, "1.0.0", "");

        scene.reaches("1.0.0");
        scene.condition("ReleaseAccepted", "True", "1.0.0");
    }

    @Test
    void keepsTheReleaseWhileItsFolderIsBrokenAndTakesTheFix() {
        Path payload = scene.release("1.0.0", "");
        scene.run(payload);
        scene.reaches("1.0.0");

        scene.write(payload, "1.0.1", "---\nkind: [");
        assertThat(scene.condition("ReleaseAccepted", "False", "all.yaml").reason())
                .isEqualTo("LoadPayload");
        scene.edit("settings", "kubectl-edit", "edited");
        scene.holds("settings", "1.0.0");
        scene.write(payload, "1.0.1", "");

        scene.reaches("1.0.1");
        scene.condition("ReleaseAccepted", "True", "1.0.1");
    }

    @Test
    void aRefusalStaysVisibleWhileAFailedPassIsRetried() {
        Replica replica = scene.run(
                bed.sandbox.kubeconfig(), bed.options().timeout(Duration.ofSeconds(2)), scene.release("1.0.0", SLOW));
        scene.condition("Progressing", "True", "1.0.0");

        scene.requests.toImage("127.0.0.1:1/never/dialled@sha256:" + "0".repeat(64));
        Condition refused = scene.condition("ReleaseAccepted", "False", "no key is configured");
        int seen = replica.events.size();
        scene.until("the pass failed", () -> replica.reasons().contains("UpdateFailed"));
        bed.kubectl("", "annotate", "--overwrite", "pods", "--all", "sandbox.lading.dev/delay=0s");
        scene.reaches("1.0.0");

        assertThat(replica.events.stream().skip(seen).filter(OperatorEvent.VersionSeen.class::isInstance))
                .map(event -> ((OperatorEvent.VersionSeen) event)
                        .version()
                        .condition("ReleaseAccepted")
                        .orElseThrow())
                .containsOnly(refused);
        scene.requests.clear();
        scene.condition("ReleaseAccepted", "True", "1.0.0");
    }
}
