package dev.lading.applier;

import static dev.lading.applier.fixtures.Yaml.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.options.Check;
import dev.lading.applier.plan.Action;
import dev.lading.applier.plan.JobRuns;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.rollout.Outcome;
import dev.lading.registry.Loaded;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A Job runs once for each content. */
class JobsTest {
    @AutoClose
    final Bed bed = new Bed();

    final String path = bed.path("batch/v1", "jobs", "migrate");

    @Test
    void aJobThatItsTtlRemovedDoesNotRunAgainEvenOnTheWayBack() {
        Loaded first = bed.payload("1.0.0", "all.yaml", job("migrate", "ttlSecondsAfterFinished: 0", "step: one"));
        bed.complete(first);
        await().until(() -> bed.api.find(path).isEmpty());

        assertThat(bed.complete(first).actions()).isEqualTo(Map.of(Action.KEEP, 1));
        assertThat(bed.complete(bed.payload("1.0.0", "all.yaml", job("migrate", "", "step: two")))
                        .actions())
                .isEqualTo(Map.of(Action.CREATE, 1));
        assertThat(bed.complete(first).actions()).isEqualTo(Map.of(Action.KEEP, 1));
    }

    @Test
    void aChangedJobIsRecreatedAndANewLabelIsNoChange() {
        bed.complete(bed.payload("1.0.0", "all.yaml", job("migrate", "", "step: one")));
        String uid = Meta.uid(bed.api.get(path));

        assertThat(bed.complete(bed.payload(
                                "1.0.1",
                                "all.yaml",
                                job("migrate", "", "step: one")
                                        .replace("{name: migrate}", "{name: migrate, labels: {v: new}}")))
                        .actions())
                .isEqualTo(Map.of(Action.UPDATE, 1));
        assertThat(Meta.uid(bed.api.get(path))).isEqualTo(uid);

        assertThat(bed.complete(bed.payload("1.0.2", "all.yaml", job("migrate", "", "step: two")))
                        .actions())
                .isEqualTo(Map.of(Action.RECREATE, 1));
        assertThat(Meta.uid(bed.api.get(path))).isNotEqualTo(uid);
    }

    @Test
    void aJobsSuccessorWaitsUntilItsRunningPodIsGone() {
        bed.apply(
                bed.payload("1.0.0", "all.yaml", job("migrate", "", "sandbox.lading.dev/delay: 1h")),
                bed.options().waits(false));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> bed.api.get(path).at("/status/active").asInt(0) > 0);
        String uid = Meta.uid(bed.api.get(path));
        String pod = bed.kubectl("", "get", "pods", "-o", "name").strip();
        bed.kubectl("", "patch", pod, "-p", "{\"metadata\": {\"finalizers\": [\"example.com/slow\"]}}");

        CompletableFuture<Outcome> run = bed.start(bed.payload("1.0.1", "all.yaml", job("migrate", "", "step: two")));
        await().atMost(Duration.ofSeconds(30)).until(() -> !bed.blockers().isEmpty());
        assertThat(Meta.uid(bed.api.get(path))).isEqualTo(uid);
        bed.kubectl("", "patch", pod, "--type=merge", "-p", "{\"metadata\": {\"finalizers\": null}}");

        assertThat(run.join().succeeded()).as(run.join().message()).isTrue();
        assertThat(Meta.uid(bed.api.get(path))).isNotEqualTo(uid);
    }

    @Test
    void aJobThatFinishesUnobservedOutlivesItsTtlUntilARunHasSeenIt() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", job("migrate", "ttlSecondsAfterFinished: 0", ""));
        bed.apply(payload, bed.options().waits(false));
        await().atMost(Duration.ofSeconds(30)).until(() -> JobRuns.succeeded(bed.api.get(path)));

        assertThat(bed.complete(payload).actions()).isEqualTo(Map.of(Action.UNCHANGED, 1));
        await().until(() -> bed.api.find(path).isEmpty());
    }

    @Test
    void aJobThatVanishedUnobservedNeedsAWaiverToRunAgain() {
        Loaded payload = bed.payload("1.0.0", "all.yaml", job("migrate", "", "sandbox.lading.dev/delay: 1h"));
        CompletableFuture<Outcome> run = bed.start(payload);
        await().atMost(Duration.ofSeconds(30)).until(() -> !bed.blockers().isEmpty());
        bed.kubectl("", "delete", "job", "migrate");
        assertThat(run.join().reason()).isEqualTo("JobVanished");

        assertThat(bed.refusals(payload)).extracting(Problem::check).containsExactly(Check.JOB_OUTCOME);

        bed.apply(payload, bed.options().waits(false).waive(Set.of(Check.JOB_OUTCOME)));
        assertThat(bed.api.find(path)).isPresent();
        assertThat(bed.status().history().getFirst().acceptedRisks()).startsWith("Waived job-outcome: Job ");
    }

    @Test
    void aFailedJobStaysForItsLogsAndRunsAgainOnlyOnceDeleted() {
        Loaded payload = bed.payload(
                "1.0.0",
                "all.yaml",
                job(
                        "migrate",
                        "ttlSecondsAfterFinished: 0",
                        "sandbox.lading.dev/fail: job, sandbox.lading.dev/exit-code: '7'"));

        assertThat(bed.apply(payload).message()).contains("7", "delete it");
        assertThat(bed.apply(payload).actions()).isEqualTo(Map.of(Action.UNCHANGED, 1));

        bed.kubectl("", "delete", "job", "migrate");
        assertThat(bed.plan(payload).problems()).isEmpty();
        assertThat(bed.plan(payload).changes().getFirst().action()).isEqualTo(Action.CREATE);
    }
}
