package dev.lading.bench.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.bench.faults.Invariant.Violation;
import dev.lading.payload.Json;
import dev.lading.sandbox.AuditEntry;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one run left for an outsider to see.
 *
 * @param requests those of its Lading processes, from the audit log
 * @param sightings what the watches saw of the release during the run
 * @param outputs what the processes printed, and their metrics
 * @param planned what the plan listed for deletion or recreation, as {@code plural/name}
 * @param allowedJobRuns none when the edition's Job has run before, unless a waiver lets it run again
 * @param statusLost whether the ClusterVersion was deleted or damaged, which lets the percentage restart
 */
record Evidence(
        Edition edition,
        List<AuditEntry> requests,
        List<Sighting> sightings,
        List<String> outputs,
        Set<String> planned,
        int allowedJobRuns,
        boolean statusLost) {
    List<Violation> violations() {
        return Stream.of(
                        unplannedDeletions(),
                        writesToUsersObjects(),
                        repeatedJobs(),
                        fallingPercentages(),
                        leaks(),
                        new Timeline(edition, sightings).violations(),
                        Fencing.violations(requests))
                .flatMap(Function.identity())
                .toList();
    }

    private Stream<Violation> unplannedDeletions() {
        return requests.stream()
                .filter(request -> request.isWrite() && request.verb().startsWith("delete"))
                .map(request -> request.resource() + "/" + request.name())
                .filter(id -> !planned.contains(id))
                .map(id -> Invariant.PLANNED_DELETIONS.brokenBy(id + " was deleted"));
    }

    /** A migration must rewrite users' widgets. That it changes nothing in them is seen in the snapshots. */
    private Stream<Violation> writesToUsersObjects() {
        return requests.stream()
                .filter(request -> request.isWrite() && request.name().startsWith(Release.USERS))
                .filter(request -> !request.resource().equals("widgets"))
                .map(request -> Invariant.USERS_OBJECTS.brokenBy(request.verb() + " " + request.uri()));
    }

    private Stream<Violation> repeatedJobs() {
        long runs = sightings.stream()
                .filter(seen -> seen.kind() == Kind.JOB)
                .map(Sighting::uid)
                .distinct()
                .count();
        return runs > allowedJobRuns
                ? Stream.of(Invariant.JOB_ONCE.brokenBy("the Job was created " + runs + " times"))
                : Stream.empty();
    }

    private Stream<Violation> fallingPercentages() {
        Map<String, Integer> reached = new HashMap<>();
        List<Violation> falls = new ArrayList<>();
        for (Sighting seen : sightings) {
            if (seen.kind() == Kind.CLUSTER_VERSION && !statusLost) {
                String version = Json.text(seen.object(), "/status/history/0/version");
                int percent = seen.object().at("/status/progress/percent").asInt(0);
                Integer before = reached.put(version, percent);
                boolean reconciling =
                        Json.text(seen.object(), "/status/progress/phase").equals("Reconciling");
                if (before != null && percent < before && !reconciling) {
                    falls.add(
                            Invariant.PERCENTAGE.brokenBy(version + " went from " + before + "% to " + percent + "%"));
                }
            }
        }
        return falls.stream();
    }

    private Stream<Violation> leaks() {
        Stream<String> inOutput = outputs.stream().filter(Evidence::holdsMarker).map(_ -> "a process's output");
        Stream<String> inCluster = sightings.stream()
                .filter(seen ->
                        seen.kind() != Kind.SECRET && holdsMarker(seen.object().toString()))
                .map(Sighting::id);
        return Stream.concat(inOutput, inCluster)
                .distinct()
                .map(place -> Invariant.SECRECY.brokenBy("the marker is in " + place));
    }

    private static boolean holdsMarker(String text) {
        return text.contains(Edition.MARKER)
                || text.contains(Base64.getEncoder().encodeToString(Edition.MARKER.getBytes(UTF_8)));
    }
}
