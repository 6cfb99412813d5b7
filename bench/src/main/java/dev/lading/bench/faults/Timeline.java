package dev.lading.bench.faults;

import dev.lading.bench.faults.Invariant.Violation;
import dev.lading.payload.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Checks the order of one edition's writes, readiness, pruning and completion, by revision. */
record Timeline(Edition edition, List<Sighting> sightings) {
    private static final int PRUNING = 100;
    private static final int COMPLETION = 101;

    /** Something that had begun by one revision, and was not finished before another. */
    private record Stint(String what, int level, long begun, long finished) {}

    Stream<Violation> violations() {
        List<Stint> stints = Stream.of(objects(), pruning(), completion())
                .flatMap(Function.identity())
                .toList();
        return stints.stream()
                .flatMap(later -> stints.stream()
                        .filter(earlier -> earlier.level() < later.level() && earlier.finished() > later.begun())
                        .limit(1)
                        .map(earlier -> (later.level() == COMPLETION ? Invariant.COMPLETION : Invariant.LEVEL_ORDER)
                                .brokenBy(later.what() + " came before " + earlier.what() + " was done")));
    }

    private Stream<Stint> objects() {
        Map<String, List<Sighting>> byObject = sightings.stream()
                .filter(seen ->
                        Json.annotation(seen.object(), Edition.ANNOTATION).equals(String.valueOf(edition.number())))
                .collect(Collectors.groupingBy(Sighting::id));
        return byObject.values().stream()
                .map(states -> new Stint(
                        states.getFirst().id(),
                        Edition.level(states.getFirst().name()),
                        states.getFirst().latest(),
                        states.stream()
                                .filter(Timeline::isReady)
                                .mapToLong(Sighting::earliest)
                                .min()
                                .orElse(Long.MAX_VALUE)));
    }

    private Stream<Stint> pruning() {
        return sightings.stream()
                .filter(seen -> seen.deleted()
                        && seen.kind() != Kind.EVENT
                        && seen.name().contains("-pruned-"))
                .map(seen -> new Stint("the pruning of " + seen.id(), PRUNING, seen.latest(), seen.earliest()));
    }

    private Stream<Stint> completion() {
        return sightings.stream()
                .filter(seen ->
                        Json.text(seen.object(), "/status/history/0/version").equals(edition.version()))
                .filter(seen ->
                        Json.text(seen.object(), "/status/history/0/state").equals("Completed")
                                || seen.object().at("/status/progress/percent").asInt(0) == 100)
                .limit(1)
                .map(seen -> new Stint("Completed", COMPLETION, seen.latest(), seen.earliest()));
    }

    private static boolean isReady(Sighting seen) {
        JsonNode status = seen.object().path("status");
        return switch (seen.kind()) {
            case JOB -> status.has("completionTime");
            case DEPLOYMENT ->
                status.path("observedGeneration").equals(seen.object().at("/metadata/generation"))
                        && Stream.of("replicas", "updatedReplicas", "availableReplicas")
                                .allMatch(count -> status.path(count).asInt(0) == 1);
            default -> true;
        };
    }
}
