package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.operator.runtime.OperatorEvent;
import dev.lading.applier.options.Check;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.updates.Follow;
import dev.lading.applier.updates.PendingStep;
import dev.lading.applier.updates.Requests;
import dev.lading.applier.updates.UpgradeAnnotations;
import dev.lading.payload.Json;
import dev.lading.registry.Releases;
import dev.lading.registry.SourceOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("tools")
class ChannelTest extends SceneTest {
    @AutoClose
    private static final Shelf SHELF = new Shelf();

    private PendingStep pending(String version) {
        scene.condition("PendingApproval", "True", "The update to " + version);
        return Requests.pending(bed.status()).orElseThrow();
    }

    @Test
    void startsOnTheSecondOfFourApprovesItsWayToTheFourthAndRefusesForgeries() throws IOException {
        String one = SHELF.publish(scene, "1.0.0", "");
        String two = SHELF.publish(scene, "1.1.0", "", "1.0.0");
        String three = SHELF.publish(scene, "1.2.0", Scene.configMap("new", "n"), "1.1.0");
        String four = SHELF.publish(scene, "1.3.0", "", "1.2.0");
        Path keys = Files.createDirectory(scene.folder.resolve("keys"));
        Files.copy(SHELF.key, keys.resolve("cosign.pub"));
        Replica replica = scene.run("", keys);
        scene.condition("RetrievedUpdates", "False", "channel has not been configured");
        scene.requests.subscribe(Shelf.graph(scene, one, two, three, four), "stable");

        scene.requests.to("1.1.0");
        scene.reaches("1.1.0");
        scene.condition("UpdatePaths", "True", "1.3.0 via 1.2.0");
        assertThat(Requests.pending(bed.status())).isEmpty();
        scene.requests.follow(Follow.MANUAL);
        assertThat(pending("1.2.0"))
                .isEqualTo(new PendingStep("1.2.0", three, "1 to create, 1 to update, 0 unchanged"));
        assertThatThrownBy(() -> scene.requests.approve(four)).isInstanceOf(RefusedException.class);
        scene.requests.approve(three);
        assertThat(pending("1.3.0").summary()).contains("1 to prune");
        scene.turns(replica);
        assertThat(scene.value("settings")).isEqualTo("1.2.0");
        scene.requests.approve(four);
        scene.reaches("1.3.0");
        scene.lacks("PendingApproval");

        String unsigned = SHELF.push(scene, "1.3.1", "", "1.3.0");
        scene.requests.toImage(unsigned);
        scene.condition("ReleaseAccepted", "False", "The update cannot be verified");
        String tampered = SHELF.publish(scene, "1.3.2", "", "1.3.0");
        String layer = Json.text(Json.MAPPER.readTree(SHELF.registry.crane("manifest", tampered)), "/layers/0/digest");
        byte[] bytes = Files.readAllBytes(SHELF.registry.stored(layer));
        bytes[bytes.length / 2] ^= 1;
        Files.write(SHELF.registry.stored(layer), bytes);
        scene.requests.toImage(tampered);
        assertThat(scene.condition("ReleaseAccepted", "False", tampered).message())
                .contains("digest");
        scene.edit("settings", "kubectl-edit", "edited");
        scene.holds("settings", "1.3.0");

        assertThat(scene.versions()).containsExactly("1.1.0", "1.2.0", "1.3.0");
        assertThat(bed.status().history()).allMatch(HistoryEntry::verified);
        scene.requests.waiving(Set.of(Check.SIGNATURE)).toImage(unsigned);
        scene.reaches("1.3.1");
        assertThat(bed.status().history().getFirst().verified()).isFalse();
        assertThat(bed.status().history().getFirst().acceptedRisks()).startsWith("Waived signature");
    }

    @Test
    void walksAPathAcrossARestartAndNeverReturnsToItsStartingPayload() {
        Path start = scene.release("1.0.0", "");
        String one = SHELF.push(scene, "1.0.0", "");
        String two = SHELF.publish(scene, "1.1.0", Scene.deployment("web", "sandbox.lading.dev/delay: 1h"), "1.0.0");
        String three = SHELF.publish(scene, "1.2.0", "", "1.1.0");
        try (var _ = scene.run(start, SHELF.key)) {
            scene.reaches("1.0.0");
            scene.requests.subscribe(Shelf.graph(scene, one, two, three), "stable");
            scene.condition("UpdatePaths", "True", "1.2.0 via 1.1.0");
            scene.requests.toLatest();
            scene.condition("Waiting", "True", "web");
        }
        try (Replica replica = scene.run(start, SHELF.key)) {
            scene.until("it goes on", () -> replica.reasons().contains("UpdateResumed"));
            assertThat(scene.versions()).containsExactly("1.0.0", "1.1.0");
            bed.kubectl("", "annotate", "--overwrite", "pods", "--all", "sandbox.lading.dev/delay=0s");
            scene.reaches("1.2.0");
            scene.requests.clear();
        }

        scene.run(start);
        scene.edit("settings", "kubectl-edit", "edited");

        scene.holds("settings", "1.2.0");
        assertThat(bed.status().history()).map(HistoryEntry::verified).containsExactly(true, true, false);
    }

    @Test
    void aNewTargetInterruptsAStuckOneAndItsTagIsLookedUpOnce() {
        SHELF.publish(scene, "1.0.0", "");
        String stuck = SHELF.publish(scene, "1.1.0", Scene.deployment("web", "sandbox.lading.dev/delay: 1h"));
        String fix = SHELF.publish(scene, "1.1.1", "");
        String start = "oci://" + SHELF.tag(scene, "1.0.0");
        try (var _ = scene.run(start, SHELF.key)) {
            scene.reaches("1.0.0");
            scene.requests.toImage(stuck);
            scene.condition("Waiting", "True", "web");
            scene.requests.toImage(SHELF.tag(scene, "1.1.1"));
            scene.reaches("1.1.1");
        }
        SHELF.registry.crane("tag", stuck, "1.1.1");

        Replica replica = scene.run(start, SHELF.key);
        scene.edit("settings", "kubectl-edit", "edited");
        scene.holds("settings", "1.1.1");
        scene.requests.clear();
        scene.turns(replica);

        assertThat(bed.status().desired().orElseThrow().image()).isEqualTo(fix);
        assertThat(bed.status().history()).map(HistoryEntry::completed).containsExactly(true, false, true);
        assertThat(replica.heard(OperatorEvent.Refused.class)).isEmpty();
    }

    @Test
    void withoutAKeyEvenTheStartingImageIsRefused() {
        Replica replica = scene.run("oci://" + SHELF.push(scene, "1.0.0", ""));

        scene.until(
                "the refusal", () -> !replica.heard(OperatorEvent.Refused.class).isEmpty());

        assertThat(bed.configMap("settings")).isEmpty();
    }

    @Test
    void anImageThatOnlyTheStatusNamesIsNotAppliedUnverified() {
        String signed = SHELF.publish(scene, "1.0.0", "");
        String unsigned = SHELF.push(scene, "1.1.0", "");
        try (var _ = scene.run("oci://" + signed, SHELF.key)) {
            scene.reaches("1.0.0");
        }
        patchStatus("{status: {desired: {version: '1.1.0', image: '%s'}}}", unsigned);
        try (var _ = scene.run("", SHELF.key)) {
            scene.condition("ReleaseAccepted", "False", "never accepted");
        }
        patchStatus(
                "{status: {desired: {image: '%1$s'}, history: [{state: 'Partial', version: '1.1.0', image: '%1$s', verified: true, startedTime: '2020-01-01T00:00:00Z'}]}}",
                SHELF.tag(scene, "1.1.0"));
        scene.run("", SHELF.key);

        scene.condition("ReleaseAccepted", "False", "no cosign signature");
        assertThat(scene.value("settings")).isEqualTo("1.0.0");
    }

    private void patchStatus(String terse, String image) {
        bed.api.patch(scene.versionPath() + "/status", "test", Terse.json(terse, image));
    }

    @Test
    void aWaivedDowngradeIsNotRepeatedAfterApplyHasMovedOn() {
        String old = SHELF.publish(scene, "1.0.0", "");
        try (var _ = scene.run(scene.release("1.0.1", ""), SHELF.key)) {
            scene.reaches("1.0.1");
            scene.requests.waiving(Set.of(Check.DOWNGRADE, Check.UPGRADE_PATH)).toImage(old);
            scene.reaches("1.0.0");
            scene.until(
                    "the waiver ends",
                    () -> new UpgradeAnnotations(bed.status()).waivers().isEmpty());
        }
        bed.complete(bed.payload("1.0.2", "all.yaml", Scene.configMap("settings", "1.0.2")));
        scene.run("", SHELF.key);

        scene.condition("ReleaseAccepted", "False", "[downgrade]");
        assertThat(scene.value("settings")).isEqualTo("1.0.2");
    }

    @Test
    void anImageWithKnownRisksIsTakenOnlyOnceTheyAreAccepted() {
        String one = SHELF.publish(scene, "1.0.0", "");
        String two = SHELF.publish(scene, "1.1.0", "", "1.0.0");
        Path graph = Path.of(Shelf.graph(scene, one, two));
        String risky = Terse.json("""
                {conditionalEdges: [{edges: [{from: '1.0.0', to: '1.1.0'}],
                  risks: [{name: 'Leak', url: 'https://r.test', message: 'It leaks.', matchingRules: [{type: 'Always'}]}]}]}""").toString();
        Scene.file(
                graph,
                Json.MAPPER
                        .readerForUpdating(Json.MAPPER.readTree(graph))
                        .readValue(risky)
                        .toString());
        scene.run("oci://" + one, SHELF.key);
        scene.reaches("1.0.0");
        scene.requests.subscribe(graph.toString(), "stable");
        scene.until("the risk is known", () -> !Requests.choices(bed.status()).isEmpty());

        assertThatThrownBy(() -> scene.requests.toImage(two))
                .hasMessageContainingAll("It leaks.", "--to 1.1.0 --allow-not-recommended");
        scene.requests.toImage(SHELF.tag(scene, "1.1.0"));
        scene.condition("Invalid", "True", "To accept the step's risks");
        assertThat(scene.versions()).containsExactly("1.0.0");

        scene.requests.to("1.1.0", true);
        scene.reaches("1.1.0");
        assertThat(bed.status().history().getFirst().acceptedRisks()).contains("It leaks.");
    }

    @Test
    void followsAutomaticallyUntilTheGraphLies() {
        String one = SHELF.publish(scene, "1.0.0", "");
        String two = SHELF.publish(scene, "1.1.0", "", "1.0.0");
        String three = SHELF.push(scene, "1.2.0", "", "1.1.0");
        String graph = Shelf.graph(scene, one, two, three);
        Scene.file(
                Path.of(graph),
                Releases.graph(List.of(one, two, three), SourceOptions.defaults())
                        .replace(three, one));
        scene.run("oci://" + one, SHELF.key);
        scene.reaches("1.0.0");

        scene.requests.subscribe(graph, "stable");
        scene.requests.follow(Follow.AUTOMATIC);

        assertThat(scene.condition("ReleaseAccepted", "False", "the image holds version 1.0.0")
                        .reason())
                .isEqualTo("VerifyPayloadVersion");
        assertThat(scene.versions()).containsExactly("1.0.0", "1.1.0");
    }
}
