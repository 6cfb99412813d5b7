package dev.lading.bench.faults;

import dev.lading.payload.Json;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.Faults;
import dev.lading.sandbox.proxy.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What an undisturbed run of one edition planned, sent and left.
 *
 * @param planned what {@code lading plan} listed for deletion or recreation
 */
record Reference(Set<String> planned, List<Request> requests, Snapshot result) {
    /** Takes one release through every edition. */
    static List<Reference> record(Stage stage) throws IOException {
        List<Reference> references = new ArrayList<>();
        try (Release release = stage.newRelease()) {
            for (int number = 0; number < Edition.COUNT; number++) {
                references.add(record(release, new Edition(number, false)));
                if (number == 0) {
                    release.addUsersObjects(new Edition(0, false));
                }
            }
        }
        return references;
    }

    int count(Predicate<Request> matching) {
        return (int) requests.stream().filter(matching).count();
    }

    private static Reference record(Release release, Edition edition) {
        String payload = release.payload(edition);
        JsonNode plan = Json.MAPPER.readTree(succeed(release, List.of("plan", payload, "--output=json")));
        List<Request> requests = new CopyOnWriteArrayList<>();
        release.proxy().use(request -> {
            requests.add(request);
            return Fault.NONE;
        });
        succeed(release, List.of("apply", payload));
        release.proxy().use(Faults.none());
        Patience.require(
                "the finished Job to vanish",
                () -> release.stage().rest().list(Kind.JOB.in(release.name())).isEmpty());
        return new Reference(deletions(plan), List.copyOf(requests), Snapshot.of(release, edition));
    }

    private static Set<String> deletions(JsonNode plan) {
        Stream<JsonNode> recreated = Json.items(plan, "/changes").stream()
                .filter(change -> Json.text(change, "/action").equals("recreate"));
        return Stream.concat(recreated, Json.items(plan, "/pruned").stream())
                .map(listed -> Json.text(listed, "/object/kind").toLowerCase(Locale.ROOT) + "s/"
                        + Json.text(listed, "/object/name"))
                .collect(Collectors.toSet());
    }

    private static String succeed(Release release, List<String> arguments) {
        Actor actor = new Actor(release, release.proxy().url(), arguments);
        if (actor.exitCode() != 0) {
            throw new IllegalStateException("an undisturbed " + arguments.getFirst() + " failed:\n" + actor.output());
        }
        return actor.stdout();
    }
}
