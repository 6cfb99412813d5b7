package dev.lading.applier.operator;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.secrecy.Redactor;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Release;
import dev.lading.applier.status.Transitions;
import dev.lading.applier.updates.Channel;
import dev.lading.applier.updates.Course;
import dev.lading.applier.updates.Pause;
import dev.lading.applier.updates.PendingStep;
import dev.lading.applier.updates.Requests;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes the part of the status that no rollout does, and only when it has changed. */
final class Publisher {
    private final Parts parts;
    private final VersionBook book;
    private final Channel channel;
    private final Upgradeability upgradeability;
    private List<OperatorEvent.Fight> fights = List.of();
    private Redactor redactor = Redactor.none();

    Publisher(Parts parts, VersionBook book, Channel channel, Upgradeability upgradeability) {
        this.parts = parts;
        this.book = book;
        this.channel = channel;
        this.upgradeability = upgradeability;
    }

    void publish(ClusterVersion version, Course course, Driver driver, Inventory inventory) {
        Optional<Keeper> keeper = driver.keeper();
        redactor = driver.redactor().orElse(redactor);
        Optional<Rest> rest = keeper.filter(Keeper::hasSurveyed)
                .map(found -> Rest.of(found, version, parts.settings().pace().grace(), parts.bell()));
        Note invalid = invalid(version, course);
        List<Note> notes = new ArrayList<>(List.of(invalid, contested(keeper)));
        paused(version, driver).ifPresent(notes::add);
        pending(version, driver).ifPresent(notes::add);
        upgradeability
                .of(version, inventory)
                .map(note -> new Note(
                        note.type(),
                        note.status(),
                        note.reason(),
                        note.lines().stream().map(redactor::redact).toList()))
                .ifPresent(notes::add);
        Instant now = Instant.now();
        try {
            book.update(current -> {
                ClusterVersion next =
                        rest.map(found -> found.writeTo(current, now)).orElse(current);
                if (rest.isPresent() && !invalid.lines().isEmpty()) {
                    next = stopped(next, now);
                }
                for (Note note : notes) {
                    next = note.writeTo(next, now);
                }
                return channel.describe(Acceptance.writeTo(next, driver.candidates(), parts.bell(), now), now);
            });
        } catch (ApiException e) {
            if (e.is(Fault.INVALID)) {
                channel.reject("the ClusterVersion cannot hold the updates that the service offers");
            }
            throw e;
        }
        rest.ifPresent(this::announce);
        notes.forEach(note -> announce(note, version));
    }

    private Note invalid(ClusterVersion version, Course course) {
        List<String> mistakes = new ArrayList<>(Validity.mistakes(version));
        if (course instanceof Course.Lost(var wanted, var why)) {
            mistakes.add("spec.desiredUpdate.version is " + wanted + ", but " + why);
        }
        return Note.of(
                "Invalid",
                "InvalidClusterVersion",
                mistakes.isEmpty()
                        ? List.of()
                        : List.of("The cluster version is invalid: " + String.join("; ", mistakes)));
    }

    private static ClusterVersion stopped(ClusterVersion version, Instant now) {
        return Transitions.set(
                version,
                Condition.PROGRESSING,
                Condition.FALSE,
                "InvalidClusterVersion",
                "Stopped at " + version.desired().map(Release::version).orElse("") + ": the cluster version is invalid",
                now);
    }

    private Note contested(Optional<Keeper> keeper) {
        List<OperatorEvent.Fight> current = keeper.map(Keeper::fights).orElse(List.of());
        if (!current.equals(fights)) {
            fights = current;
            parts.voice().tell(new OperatorEvent.Fights(current));
        }
        return Note.of(
                "Contested",
                "FieldContested",
                current.stream()
                        .map(fight ->
                                fight.object() + ": " + fight.field() + " keeps being changed by " + fight.manager())
                        .toList());
    }

    /** It is set only once the writes have stopped, which is what a hotfix waits for. */
    private Optional<Note> paused(ClusterVersion version, Driver driver) {
        if (!version.paused()) {
            return Optional.of(Note.of(Pause.CONDITION, "", List.of()));
        }
        Optional<Keeper> keeper = driver.keeper();
        if (driver.isRolling()
                || keeper.filter(found -> !found.quiet().getAsBoolean()).isPresent()) {
            parts.bell().ringAt(Instant.now().plusMillis(100));
            return Optional.empty();
        }
        Optional<HistoryEntry> unfinished =
                version.history().stream().findFirst().filter(entry -> !entry.completed());
        boolean known =
                unfinished.isPresent() || keeper.filter(Keeper::hasSurveyed).isPresent();
        if (!known && version.condition(Pause.CONDITION).isPresent()) {
            return Optional.empty();
        }
        List<String> waiting = unfinished
                .map(entry -> List.of("the update to " + entry.version() + " continues"))
                .orElseGet(() -> keeper.map(Keeper::withheld).orElse(List.of()));
        return Optional.of(Note.of(Pause.CONDITION, "Paused", Pause.lines(waiting)));
    }

    /** While a step is being planned again, what was said of it stands. */
    private Optional<Note> pending(ClusterVersion version, Driver driver) {
        Optional<Candidate> next =
                driver.next().filter(candidate -> candidate.goal().needsApproval());
        Optional<String> shown = Requests.pending(version).map(PendingStep::version);
        boolean undecided = next.filter(candidate -> !candidate.isJudged()
                        && shown.equals(Optional.of(candidate.goal().version())))
                .isPresent();
        return undecided || !channel.heard()
                ? Optional.empty()
                : Optional.of(Note.of(
                        PendingStep.CONDITION,
                        "ApprovalRequired",
                        next.flatMap(Candidate::pending).map(PendingStep::message).stream()
                                .toList()));
    }

    private void announce(Rest rest) {
        String failing = rest.troubles().stream()
                .filter(Blocker::failed)
                .map(Blocker::describe)
                .collect(Collectors.joining("; "));
        if (parts.voice().isNews("health", failing)) {
            parts.voice()
                    .milestone(
                            !failing.isEmpty(),
                            failing.isEmpty() ? "Healthy" : "Unhealthy",
                            failing.isEmpty() ? "every object is healthy again" : failing);
        }
    }

    /** A condition that comes or goes is a milestone, except Upgradeable, which does so with every update. */
    private void announce(Note note, ClusterVersion before) {
        boolean present = !note.lines().isEmpty();
        if (!note.status().equals(Condition.TRUE)
                || present == before.condition(note.type()).isPresent()) {
            return;
        }
        if (present) {
            parts.voice().milestone(!note.type().equals(PendingStep.CONDITION), note.reason(), note.message());
        } else if (note.type().equals(Pause.CONDITION)) {
            parts.voice().milestone(false, "Resumed", "the operator writes again");
        }
    }
}
