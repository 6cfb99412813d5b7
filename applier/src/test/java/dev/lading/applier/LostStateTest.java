package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.configMap;
import static dev.lading.applier.fixtures.Yaml.deployment;
import static dev.lading.applier.fixtures.Yaml.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Event;
import dev.lading.applier.rollout.Outcome;
import dev.lading.applier.state.Remembered;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.registry.Loaded;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.FaultProxy;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LostStateTest {
    private static final String VANISHING_JOB = job("migrate", "ttlSecondsAfterFinished: 0", "");

    @AutoClose
    final Bed bed = new Bed();

    final String version = "/apis/config.openshift.io/v1/clusterversions/" + bed.name;
    final String job = bed.path("batch/v1", "jobs", "migrate");

    @Test
    void aVanishedJobNeedsAWaiverEvenWhenTheHistoryIsLostToo() {
        Loaded payload = bed.payload("1.0.0", "a.yaml", configMap("settings", "") + VANISHING_JOB);
        bed.complete(payload);
        await().atMost(Duration.ofMinutes(1)).until(() -> bed.api.find(job).isEmpty());
        bed.api.delete(version);
        bed.api.delete("/api/v1/namespaces/lading-system/configmaps/" + bed.name + ".inventory.0");

        assertThat(bed.plan(payload).refusals()).extracting(Problem::check).containsExactly(Check.JOB_OUTCOME);
    }

    @Test
    void theNamespaceIsRememberedWithoutTheClusterVersion() {
        Loaded payload = bed.payload("1.0.0", "a.yaml", configMap("settings", ""));
        bed.complete(payload);
        bed.api.delete(version);

        Outcome outcome = bed.apply(payload, bed.options().namespace(""));

        assertThat(outcome.actions()).containsOnlyKeys(Action.UNCHANGED);
        assertThat(outcome.pruned()).isEmpty();
        assertThat(Remembered.in(bed.status()).namespace()).isEqualTo(bed.name);
    }

    @Test
    void aHistoryThatIsWipedDuringARunStillCompletes() {
        var running = bed.start(bed.payload("1.0.0", "a.yaml", deployment("web", "sandbox.lading.dev/delay: 1h")));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !bed.blockers().isEmpty()
                        && !bed.heard(Event.StatusWritten.class).isEmpty());
        bed.api.patch(version + "/status", "test", Terse.json("{status: {history: null, progress: null}}"));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !bed.kubectl("", "get", "pods", "-oname").isBlank());
        bed.kubectl("", "annotate", "pods", "--all", "--overwrite", "sandbox.lading.dev/delay=0s");

        assertThat(running.join().succeeded()).isTrue();
        assertThat(bed.status().lastCompleted()).map(HistoryEntry::version).contains("1.0.0");
    }

    @Test
    void aJobThatVanishesWhileAReplyIsLostDoesNotRunAgain() throws IOException {
        String unawaited =
                VANISHING_JOB.replace("name: migrate", "name: migrate, annotations: {lading.dev/wait: 'false'}");
        Loaded payload = bed.payload("1.0.0", "a.yaml", unawaited);
        AtomicInteger writes = new AtomicInteger();
        Faults faults = request -> {
            int nth = request.isWrite() && request.path().equals(job) ? writes.incrementAndGet() : 0;
            if (nth == 3) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> bed.api.find(job).isEmpty());
            }
            return nth == 2 ? Fault.LOST_REPLY : Fault.NONE;
        };
        try (FaultProxy proxy = FaultProxy.start(bed.sandbox, faults);
                Lading lading = Lading.connect(ClusterAddress.of(proxy.kubeconfig()), _ -> {})) {
            assertThat(lading.apply(() -> payload, bed.options().build()).succeeded())
                    .isTrue();
        }

        assertThat(writes).hasValueGreaterThan(2);
        assertThat(Bed.writes(bed.sandbox, Instant.EPOCH))
                .filteredOn(write -> write.uri().startsWith(job) && write.code() == 201)
                .hasSize(1);
    }
}
