package dev.lading.applier;

import static dev.lading.applier.fixtures.Terse.json;
import static dev.lading.applier.fixtures.Yaml.ballast;
import static dev.lading.applier.fixtures.Yaml.configMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.plan.Removal;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.state.RefusedException;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.AuditEntry;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The cluster changes between the plan and a write. */
class StalePlanTest {
    @AutoClose
    final Bed bed = new Bed();

    final String path = bed.path("v1", "configmaps", "settings");
    final Loaded changed = bed.payload("1.0.1", "all.yaml", ballast(2) + configMap("settings", "a: new"));
    final Loaded without = bed.payload("1.0.2", "all.yaml", ballast(3));

    @BeforeEach
    void install() {
        bed.complete(bed.payload("1.0.0", "all.yaml", ballast(2) + configMap("settings", "a: old")));
    }

    @Test
    void aWriteFrozenPastTheLeaseDoesNotBringBackWhatTheSuccessorPruned() throws IOException {
        AtomicBoolean frozen = new AtomicBoolean();
        Faults freezing = before(path, () -> {
            frozen.set(true);
            await().atMost(Duration.ofMinutes(1))
                    .ignoreException(RefusedException.class)
                    .until(() -> bed.apply(without).succeeded());
            frozen.set(false);
        });

        Outcome late = bed.applyThrough(
                freezing.or(_ -> frozen.get() ? Fault.RESET : Fault.NONE),
                changed,
                bed.options().leaseDuration(Duration.ofSeconds(2)));

        assertThat(late.reason()).isEqualTo("LeaseLost");
        await().untilAsserted(() -> assertThat(Bed.writes(bed.sandbox, Instant.EPOCH))
                .filteredOn(write -> write.uri().startsWith(path))
                .extracting(AuditEntry::code)
                .containsExactly(201, 200, 409));
        assertThat(bed.api.find(path)).isEmpty();
    }

    @Test
    void anObjectThatWasDeletedIsCreatedAgain() throws IOException {
        Outcome outcome = bed.applyThrough(before(path, () -> bed.api.delete(path)), changed, bed.options());

        assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
        assertThat(Json.text(bed.api.get(path), "/data/a")).isEqualTo("new");
        assertThat(bed.plan(changed).writes()).isEmpty();
    }

    @Test
    void anObjectThatWasReplacedIsUpdated() throws IOException {
        Outcome outcome = bed.applyThrough(before(path, () -> replace("")), changed, bed.options());

        assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
        assertThat(Json.text(bed.api.get(path), "/data/a")).isEqualTo("new");
        assertThat(Json.text(bed.api.get(path), "/data/b")).isEqualTo("theirs");
    }

    @Test
    void anObjectThatAnotherReleaseReplacedIsNotOverwritten() throws IOException {
        Outcome outcome = bed.applyThrough(
                before(path, () -> replace("'lading.dev/release': 'another'")), changed, bed.options());

        assertThat(outcome.reason()).isEqualTo("ForeignOwner");
        assertThat(Json.text(bed.api.get(path), "/data/a")).isEqualTo("theirs");
    }

    @Test
    void anObjectThatIsAnnotatedToBeKeptDuringTheRolloutIsNotPruned() throws IOException {
        Faults keeping = before(
                bed.path("v1", "configmaps", "ballast-2"),
                () -> bed.api.patch(path, "test", json("{metadata: {annotations: {'lading.dev/keep': 'true'}}}")));

        Outcome outcome = bed.applyThrough(keeping, without, bed.options());

        assertThat(outcome.succeeded()).isTrue();
        assertThat(outcome.pruned()).isEmpty();
        List<Removal> kept = bed.complete(without).leftBehind();
        assertThat(bed.lading.prune(kept, bed.options().build()).pruned())
                .extracting(ObjectId::name)
                .containsExactly("settings");
    }

    private void replace(String labels) {
        bed.api.delete(path);
        bed.api.apply(
                path,
                "other",
                json(
                        "{apiVersion: 'v1', kind: 'ConfigMap', metadata: {name: 'settings', labels: {%s}}, data: {a: 'theirs', b: 'theirs'}}",
                        labels));
    }

    private static Faults before(String written, Runnable change) {
        return Faults.atNth(1, request -> request.isWrite() && request.path().equals(written), _ -> {
            change.run();
            return Fault.NONE;
        });
    }
}
