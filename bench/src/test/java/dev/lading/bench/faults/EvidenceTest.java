package dev.lading.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.bench.faults.Invariant.Violation;
import dev.lading.payload.Json;
import dev.lading.sandbox.AuditEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shows that the checks can fail: each test spoils a sound history in one way. */
class EvidenceTest {
    private static final Edition EDITION = new Edition(1, false);
    private static final String READY =
            "\"observedGeneration\": 2, \"replicas\": 1, \"updatedReplicas\": 1, \"availableReplicas\": 1";

    private final List<AuditEntry> requests = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>(List.of("Completed 1.1.0"));
    private final List<Sighting> sightings = new ArrayList<>(List.of(
            status(5, "Partial", 0),
            object(10, Kind.DEPLOYMENT, "l20-store", "a", ""),
            object(20, Kind.DEPLOYMENT, "l20-store", "a", READY),
            object(30, Kind.JOB, "l30-migrate", "b", ""),
            status(35, "Partial", 50),
            object(40, Kind.JOB, "l30-migrate", "b", "\"completionTime\": \"now\""),
            pruned(50),
            status(60, "Completed", 100)));

    EvidenceTest() {
        request("first", "update", "leases", "lading");
        request("first", "patch", "deployments", "l20-store");
        request("first", "delete", "roles", "l20-pruned-0");
    }

    @Test
    void aSoundHistoryPasses() {
        assertThat(broken()).isEmpty();
    }

    @Test
    void anUnlistedDeletionIsCaught() {
        request("first", "delete", "secrets", "l40-left-0");
        assertThat(broken()).containsExactly(Invariant.PLANNED_DELETIONS);
    }

    @Test
    void aWriteToAUsersObjectIsCaught() {
        request("first", "patch", "configmaps", "users-notes");
        assertThat(broken()).containsExactly(Invariant.USERS_OBJECTS);
    }

    @Test
    void aWriteBeforeTheLevelBelowIsReadyIsCaught() {
        sightings.add(object(39, Kind.CONFIG_MAP, "l40-settings", "c", ""));
        assertThat(broken()).containsExactly(Invariant.LEVEL_ORDER);
    }

    @Test
    void earlyPruningIsCaught() {
        sightings.add(pruned(15));
        assertThat(broken()).containsExactly(Invariant.LEVEL_ORDER);
    }

    @Test
    void completionBeforePruningIsCaught() {
        sightings.add(pruned(61));
        assertThat(broken()).containsExactly(Invariant.COMPLETION);
    }

    @Test
    void aSecondJobIsCaught() {
        sightings.add(object(70, Kind.JOB, "l30-migrate", "another", ""));
        assertThat(broken()).containsExactly(Invariant.JOB_ONCE);
    }

    @Test
    void aFallingPercentageIsCaught() {
        sightings.add(5, status(36, "Partial", 49));
        assertThat(broken()).containsExactly(Invariant.PERCENTAGE);
    }

    @Test
    void aWriterMayFinishWhatWasUnderWayButNotGoOn() {
        request("second", "update", "leases", "lading");
        request("first", "patch", "configmaps", "l20-settings");
        request("first", "patch", "secrets", "l20-credentials");
        assertThat(broken()).isEmpty();

        request("first", "patch", "jobs", "l30-migrate");
        assertThat(broken()).containsExactly(Invariant.FENCING);
    }

    @Test
    void theRewritesOfOneMigrationAreUnderWayTogetherButAnApplyKeepsItsLevel() {
        request("second", "update", "leases", "lading-rel00001");
        request("first", "patch", "widgets", "users-widget-0");
        request("first", "patch", "widgets", "l40-default");
        assertThat(broken()).isEmpty();

        request("first", "patch", "widgets", "l40-other", "?force=true");
        assertThat(broken()).containsExactly(Invariant.FENCING);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theMarkerIsCaughtInOutputAndInEvents(boolean encoded) {
        String value = Edition.MARKER + "-1";
        String leak = encoded ? Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) : value;
        outputs.add("invalid value " + leak);
        sightings.add(new Sighting(Kind.EVENT, Json.object().put("message", leak), false, 70, 70));

        assertThat(broken()).containsExactly(Invariant.SECRECY, Invariant.SECRECY);
    }

    @Test
    void aResultThatDiffersIsNamed() {
        assertThat(Snapshot.differences(Map.of("a", "1", "b", "2"), Map.of("a", "1", "c", "3")))
                .containsExactly("b is absent, not 2", "c is 3, not absent");
    }

    @Test
    void theReportSaysHowToRepeatAViolation() {
        Report report = new Report(
                7,
                Duration.ZERO,
                List.of(new Course.Result(
                        "kill-3",
                        "Kills",
                        EDITION,
                        Map.of("landed", 1),
                        List.of(Invariant.JOB_ONCE.brokenBy("twice\n|")))));

        assertThat(report.isClean()).isFalse();
        assertThat(report.markdown())
                .contains(
                        "| Kills | 1 | landed: 1 | 1 |",
                        "| kill-3 | 1.1.0 | no finished Job runs again | `twice ` |",
                        "--seed 7");
    }

    private List<Invariant> broken() {
        return new Evidence(EDITION, requests, sightings, outputs, Set.of("roles/l20-pruned-0"), 1, false)
                .violations().stream().map(Violation::invariant).toList();
    }

    private void request(String user, String verb, String resource, String name) {
        request(user, verb, resource, name, "");
    }

    private void request(String user, String verb, String resource, String name, String query) {
        requests.add(new AuditEntry(
                Instant.ofEpochSecond(requests.size()),
                verb,
                user,
                "lading",
                "",
                resource,
                "",
                "rel00001",
                name,
                false,
                200,
                query));
    }

    private static Sighting object(long revision, Kind kind, String name, String uid, String status) {
        return new Sighting(
                kind,
                Json.MAPPER.readTree("""
                {"metadata": {"name": "%s", "uid": "%s", "generation": 2, "annotations": {"%s": "1"}},
                 "status": {%s}}""".formatted(name, uid, Edition.ANNOTATION, status)),
                false,
                revision,
                revision);
    }

    private static Sighting pruned(long revision) {
        return new Sighting(
                Kind.ROLE,
                Json.MAPPER.readTree("{\"metadata\": {\"name\": \"l20-pruned-0\"}}"),
                true,
                revision,
                revision);
    }

    private static Sighting status(long revision, String state, int percent) {
        return new Sighting(
                Kind.CLUSTER_VERSION, Json.MAPPER.readTree("""
                {"status": {"history": [{"version": "1.1.0", "state": "%s"}], "progress": {"percent": %d}}}""".formatted(state, percent)), false, revision, revision);
    }
}
