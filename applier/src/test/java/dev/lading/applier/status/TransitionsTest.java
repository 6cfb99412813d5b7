package dev.lading.applier.status;

import static dev.lading.applier.status.Samples.T0;
import static dev.lading.applier.status.Samples.after;
import static dev.lading.applier.status.Samples.blocker;
import static dev.lading.applier.status.Samples.installed;
import static dev.lading.applier.status.Samples.installing;
import static dev.lading.applier.status.Samples.progress;
import static dev.lading.applier.status.Samples.pruned;
import static dev.lading.applier.status.Samples.release;
import static dev.lading.applier.status.Samples.start;
import static dev.lading.applier.status.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionsTest {
    private static String line(ClusterVersion cv, String type) {
        Condition found = cv.condition(type).orElseThrow();
        return found.status() + "|" + found.reason() + "|" + found.message();
    }

    @Test
    void workingSaysHowFarAndWhatIsWaitedFor() {
        Progress progress = progress(
                Phase.INSTALLING, 412, blocker("ingress", "RollingOut", false), blocker("dns", "RollingOut", false));
        ClusterVersion cv = Transitions.working(installing(), progress, after(5));

        assertThat(line(cv, "Progressing"))
                .isEqualTo("True||Working towards 1.0.0: 412 of 909 done (45% complete), waiting on dns, ingress");
        assertThat(line(cv, "Available")).isEqualTo("False||");
        assertThat(line(cv, "Failing")).isEqualTo("False||");
        assertThat(line(cv, "Waiting"))
                .endsWith("\nDeployment dns/app (dns.yaml:3): 0 of 1 Pods available: no such image"
                        + " [waiting since 2027-01-01T10:00:00Z, holds up 7 objects]");
        assertThat(cv.condition("Progressing").orElseThrow().lastTransitionTime())
                .isEqualTo("2027-01-01T10:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "JobFailed,WorkloadNotProgressing,MultipleErrors",
        "ClusterOperatorDegraded,ClusterOperatorDegraded,ClusterOperatorsDegraded"
    })
    void severalFailuresShareOneReason(String one, String other, String merged) {
        Progress progress = progress(Phase.UPGRADING, 1, blocker("a", one, true), blocker("b", other, true));
        assertThat(line(Transitions.working(installing(), progress, T0), "Failing"))
                .startsWith("True|" + merged + "|Multiple errors are preventing progress:\n* Deployment a/app");
    }

    @Test
    void completionIsWhatAnInstallerWaitsFor() {
        assertThat(line(installed(), "Available")).isEqualTo("True||Done applying 1.0.0");
        assertThat(line(installed(), "Progressing")).isEqualTo("False||Cluster version is 1.0.0");
        assertThat(line(installed(), "Failing")).isEqualTo("False||");
        assertThat(installed().lastCompleted().orElseThrow().completion()).isEqualTo("2027-01-01T10:01:00Z");
        assertThat(pruned(installed()).percent()).isEqualTo(100);
    }

    @Test
    void thePercentageSurvivesAStopAndARestartUntilANewAttempt() {
        ClusterVersion cv =
                Transitions.stopped(installing(), progress(Phase.INSTALLING, 882), "TimedOut", "too slow", true, T0);
        assertThat(line(cv, "Progressing"))
                .isEqualTo("True|TimedOut|Unable to apply 1.0.0: 882 of 909 done (97% complete): too slow");

        cv = Transitions.working(pruned(cv), progress(Phase.INSTALLING, 90), after(9));
        assertThat(cv.progress().orElseThrow().percent()).isEqualTo(97);
        assertThat(Transitions.working(cv, progress(Phase.INSTALLING, 909), T0).percent())
                .isEqualTo(99);
        assertThat(start(cv, "1.0.1").percent()).isZero();
    }

    @Test
    void aStopThatIsNoFailureStillIsNoSuccess() {
        ClusterVersion cv =
                Transitions.stopped(installing(), progress(Phase.INSTALLING, 9), "Interrupted", "Ctrl-C", false, T0);
        assertThat(line(cv, "Failing")).isEqualTo("False||");
        assertThat(line(cv, "Progressing")).startsWith("True|Interrupted|");
        assertThat(cv.lastCompleted()).isEmpty();
    }

    @Test
    void aSupersededAttemptStaysPartialAndAvailableIsRetained() {
        ClusterVersion cv = start(start(installed(), "1.1.0"), "1.1.1");
        assertThat(cv.history().stream()
                        .map(entry -> entry.version() + " " + entry.completed() + " " + (entry.completion() != null)))
                .containsExactly("1.1.1 false false", "1.1.0 false true", "1.0.0 true true");
        assertThat(line(cv, "Available")).isEqualTo("True||Done applying 1.0.0");
    }

    @Test
    void resumingAddsOnlyNewWaiversAndKeepsTheVerifiedFlag() {
        ClusterVersion cv = Transitions.accept(installed(), release("2.0.0"), "h", true, "a", true, T0);
        cv = Transitions.accept(cv, release("2.0.0"), "h", false, "b\na", false, after(5));
        assertThat(cv.history()).hasSize(2);
        assertThat(cv.history().getFirst().acceptedRisks()).isEqualTo("a\nb");
        assertThat(cv.history().getFirst().verified()).isTrue();
    }

    @Test
    void aRefusalChangesOnlyReleaseAccepted() {
        ClusterVersion before = installed();
        ClusterVersion cv = Transitions.refuse(before, release("0.9.0"), "PreconditionChecks", "too old", T0);
        assertThat(line(cv, "ReleaseAccepted"))
                .isEqualTo(
                        "False|PreconditionChecks|Preconditions failed for payload loaded version=\"0.9.0\" image=\"registry.test/p:0.9.0\": too old");
        assertThat(Transitions.remove(cv, "ReleaseAccepted")).isEqualTo(Transitions.remove(before, "ReleaseAccepted"));
    }

    @Test
    void troubleWhileReconcilingLastsUntilAPassEndsClean() {
        ClusterVersion cv =
                Transitions.working(installed(), progress(Phase.RECONCILING, 908, blocker("dns", "Broken", true)), T0);
        assertThat(line(cv, "Progressing"))
                .startsWith("False|Broken|Error while reconciling 1.0.0: Deployment dns/app");
        assertThat(Transitions.working(cv, progress(Phase.RECONCILING, 3), after(9)))
                .isEqualTo(cv);
        assertThat(line(Transitions.working(cv, progress(Phase.RECONCILING, 909), after(9)), "Failing"))
                .isEqualTo("False||");
    }

    @Test
    void aLaterPassAtRestWritesNothingUnderEitherCrd() {
        Progress later = new Progress("1.0.0", Phase.RECONCILING, 100, 909, 909, after(999), List.of(), List.of());
        for (ClusterVersion cv : List.of(stored(installed()), pruned(installed()))) {
            assertThat(Transitions.accept(cv, release("1.0.0"), "hash", false, "", false, after(999)))
                    .isEqualTo(cv);
            assertThat(Transitions.working(cv, later, after(999))).isEqualTo(cv);
            assertThat(Transitions.completed(cv, later, after(999))).isEqualTo(cv);
        }
    }

    @Test
    void everyTransitionIsIdempotentAndBounded() {
        ClusterVersion cv = ClusterVersion.initial("version");
        for (UnaryOperator<ClusterVersion> step : Samples.story()) {
            cv = stored(step.apply(cv));
            assertThat(step.apply(cv)).isEqualTo(cv);
            assertThat(step.apply(pruned(cv))).isEqualTo(pruned(cv));
            assertThat(cv.tree().toString()).hasSizeLessThan(50_000);
        }
        assertThat(pruned(cv).enabledCapabilities()).containsExactlyInAnyOrder("Console", "ClusterAPI", "our-own");
    }

    @Test
    void aFullHistoryGivesUpPartialPatchesBeforeMilestones() {
        ClusterVersion cv = installed();
        for (int patch = 0; patch < 120; patch++) {
            cv = start(cv, "1." + (1 + patch / 60) + "." + patch);
            if (patch % 4 != 1) {
                cv = Transitions.completed(cv, progress(Phase.UPGRADING, 909), T0);
            }
        }
        assertThat(cv.history().stream().map(HistoryEntry::version))
                .hasSize(100)
                .contains("1.0.0", "1.1.0", "1.1.59", "1.2.60", "1.2.119", "1.2.117")
                .doesNotContain("1.1.1", "1.1.5", "1.1.33");
    }
}
