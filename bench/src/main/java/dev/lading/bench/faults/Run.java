package dev.lading.bench.faults;

import static java.util.Objects.requireNonNull;

import dev.lading.bench.faults.Invariant.Violation;
import dev.lading.payload.Json;
import dev.lading.sandbox.AuditEntry;
import dev.lading.sandbox.proxy.Faults;
import dev.lading.sandbox.proxy.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One release's step to one edition. A scenario disturbs it, and then it is judged. */
final class Run implements AutoCloseable {
    /** For a finished Job to vanish and the watches to catch up. */
    private static final Duration SETTLING = Duration.ofSeconds(45);

    private final Release release;
    private final Edition edition;
    private final Reference reference;
    private final SplittableRandom random;
    private final Instant began = Instant.now();
    private final int earlierSightings;
    private final List<Actor> actors = new CopyOnWriteArrayList<>();
    private final List<String> metrics = new CopyOnWriteArrayList<>();
    private final List<Violation> violations = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> strikes = new ConcurrentHashMap<>();
    private final Map<String, String> usersObjects = new HashMap<>();
    private int allowedJobRuns = 1;
    private boolean statusLost;
    private boolean stateLost;

    Run(Release release, Edition edition, Reference reference, SplittableRandom random) {
        this.release = release;
        this.edition = edition;
        this.reference = reference;
        this.random = random;
        this.earlierSightings = release.stage().recorder().of(release.name()).size();
        usersObjects.putAll(Snapshot.of(release, edition).users());
    }

    Release release() {
        return release;
    }

    Edition edition() {
        return edition;
    }

    SplittableRandom random() {
        return random;
    }

    /** Picks by the seed one of as many such requests as an undisturbed run makes, counted from 1. */
    int pick(Predicate<Request> matching) {
        return 1 + random.nextInt(reference.count(matching));
    }

    /** Starts {@code lading apply}, through the proxy. */
    Actor apply(Edition wanted, String... flags) {
        return start(release.proxy().url(), applying(wanted, flags));
    }

    /** Starts {@code lading apply}, past the proxy. */
    Actor applyDirectly(String... flags) {
        return start(release.stage().sandbox().serverUrl(), applying(edition, flags));
    }

    /** Starts {@code lading run}. */
    Actor operate(String server, Edition starting, String... flags) {
        return start(
                server,
                Stream.concat(
                                Stream.of("run", release.payload(starting), "--metrics-address=127.0.0.1:0"),
                                Stream.of(flags))
                        .toList());
    }

    /** Stops an operator as a kubelet would. */
    void stop(Actor operator) {
        operator.terminate();
        expect(operator, Set.of(0, 128 + 15), "the operator has stopped");
    }

    private Actor start(String server, List<String> arguments) {
        Actor actor = new Actor(
                release,
                server,
                Stream.concat(arguments.stream(), Stream.of("--lease-duration=" + Actor.LEASE.toSeconds() + "s"))
                        .toList());
        actors.add(actor);
        return actor;
    }

    /** Waits for the process, which must exit with one of these codes and have said {@code words}. */
    void expect(Actor actor, Set<Integer> exitCodes, String words) {
        int code = actor.exitCode();
        if (!exitCodes.contains(code) || !actor.output().contains(words)) {
            violations.add(Invariant.ENDING.brokenBy(actor.name() + " exited with " + code + ": " + actor.lastWords()));
        }
    }

    void expectSuccess(Actor actor) {
        expect(actor, Set.of(0), "");
    }

    void found(Violation violation) {
        violations.add(violation);
    }

    void scraped(String page) {
        metrics.add(page);
    }

    /** Counts a fault that really happened. */
    void struck(String fault, int times) {
        if (times > 0) {
            strikes.merge(fault, times, Integer::sum);
        }
    }

    Map<String, Integer> strikes() {
        return Map.copyOf(strikes);
    }

    /** From here on the history, or what the inventory remembers, may differ from an undisturbed run's. */
    void stateWasLost(boolean status) {
        stateLost = true;
        statusLost |= status;
    }

    void addUsersWidgets(int count) {
        release.addWidgets(edition, "more", count);
        usersObjects.putAll(Snapshot.of(release, edition).users());
    }

    void jobWasWaived() {
        allowedJobRuns++;
    }

    /** What its processes have asked of the server so far. */
    List<AuditEntry> requests() {
        String user = "system:serviceaccount:" + Stage.ACTORS + ":" + release.name();
        return release.stage().sandbox().audit().stream()
                .filter(entry ->
                        entry.user().startsWith(user) && entry.received().isAfter(began))
                .toList();
    }

    /** Whether the payload's objects are as an undisturbed run leaves them. */
    boolean hasConverged() {
        return Snapshot.of(release, edition).objects().equals(reference.result().objects());
    }

    List<Violation> judge() {
        Patience.until(violations.isEmpty() ? SETTLING : Duration.ZERO, this::hasConverged);
        Snapshot result = Snapshot.of(release, edition);
        if (!Patience.until(SETTLING, () -> watchesHaveSeen(result))) {
            throw new IllegalStateException("the watches did not catch up");
        }
        Snapshot expected = reference.result();
        compare(Invariant.SAME_RESULT, expected.objects(), result.objects());
        if (!stateLost) {
            compare(Invariant.SAME_RESULT, expected.state(), result.state());
        } else if (!release.hasCompleted(edition)) {
            found(Invariant.SAME_RESULT.brokenBy(
                    "the history is " + result.state().get("history")));
        }
        compare(Invariant.USERS_OBJECTS, usersObjects, result.users());
        List<Sighting> sightings = release.stage().recorder().of(release.name());
        violations.addAll(new Evidence(
                        edition,
                        requests(),
                        sightings.subList(earlierSightings, sightings.size()),
                        Stream.concat(actors.stream().map(Actor::output), metrics.stream())
                                .toList(),
                        reference.planned(),
                        allowedJobRuns,
                        statusLost)
                .violations());
        return List.copyOf(violations);
    }

    @Override
    public void close() {
        actors.forEach(Actor::kill);
        release.proxy().use(Faults.none());
    }

    private List<String> applying(Edition wanted, String... flags) {

        return Stream.concat(Stream.of("apply", release.payload(wanted)), Stream.of(flags))
                .toList();
    }

    private void compare(Invariant invariant, Map<String, String> expected, Map<String, String> actual) {
        List<String> differences = Snapshot.differences(expected, actual);
        if (!differences.isEmpty()) {
            found(invariant.brokenBy(differences.size() + " differ: " + String.join("; ", differences)));
        }
    }

    /** Whether the last that the watches saw of each object is its state in the snapshot, or a later one. */
    private boolean watchesHaveSeen(Snapshot snapshot) {
        Map<String, Sighting> last = new HashMap<>();
        release.stage().recorder().of(release.name()).forEach(seen -> last.put(seen.id(), seen));
        return snapshot.revisions().entrySet().stream()
                        .allMatch(live -> live.getValue() == 0
                                || (last.containsKey(live.getKey())
                                        && requireNonNull(last.get(live.getKey()))
                                                        .latest()
                                                >= live.getValue()))
                && last.values().stream()
                        .filter(seen -> Kind.content().contains(seen.kind()) && !seen.deleted())
                        .filter(seen ->
                                Json.text(seen.object(), "/metadata/namespace").equals(release.name()))
                        .allMatch(seen -> snapshot.revisions().containsKey(seen.id()));
    }
}
