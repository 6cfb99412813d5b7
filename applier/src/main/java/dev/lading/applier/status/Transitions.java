package dev.lading.applier.status;

import static dev.lading.applier.status.Condition.AVAILABLE;
import static dev.lading.applier.status.Condition.FAILING;
import static dev.lading.applier.status.Condition.FALSE;
import static dev.lading.applier.status.Condition.PROGRESSING;
import static dev.lading.applier.status.Condition.RELEASE_ACCEPTED;
import static dev.lading.applier.status.Condition.RETRIEVED_UPDATES;
import static dev.lading.applier.status.Condition.TRUE;
import static dev.lading.applier.status.Condition.WAITING;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Every change that Lading makes to a ClusterVersion's status. A result is valid under OpenShift's CRD as well as
 * Lading's, and equals its input when there is nothing to write.
 */
public final class Transitions {
    private static final String MULTIPLE_ERRORS = "MultipleErrors";

    private Transitions() {}

    /**
     * Makes a release the target and clears an earlier refusal. A new attempt gets a Partial history entry and starts
     * from 0%; otherwise the newest entry only gains the lines of {@code acceptedRisks} that it lacks.
     */
    public static ClusterVersion accept(
            ClusterVersion cv,
            Release release,
            String versionHash,
            boolean verified,
            String acceptedRisks,
            boolean newAttempt,
            Instant now) {
        Draft draft = new Draft(cv, now).setIfAbsent(AVAILABLE, FALSE, "", "");
        if (!cv.desired().equals(Optional.of(release))) {
            draft.status().set("desired", release.toJson());
        }
        draft.status().put("versionHash", versionHash);
        if (newAttempt || cv.history().isEmpty()) {
            draft.history().open(release, verified, now);
            clearBlockers(draft).withoutProgress().set(PROGRESSING, TRUE, "", "Working towards " + release.version());
        }
        draft.history().acceptRisks(acceptedRisks);
        if (cv.channel().isEmpty()) {
            draft.setIfAbsent(RETRIEVED_UPDATES, FALSE, "NoChannel", "The update channel has not been configured.");
        }
        return draft.set(RELEASE_ACCEPTED, TRUE, "PayloadLoaded", Wording.accepted(release))
                .finish();
    }

    /** A refused target changes neither the history nor the desired release. */
    public static ClusterVersion refuse(
            ClusterVersion cv, Release release, String reason, String message, Instant now) {
        return set(cv, RELEASE_ACCEPTED, FALSE, reason, Wording.refused(release, reason, message), now);
    }

    public static ClusterVersion capabilities(
            ClusterVersion cv, Set<String> enabled, Set<String> known, Set<String> implicit, Instant now) {
        Draft draft = new Draft(cv, now);
        CapabilityStatus.write(draft, enabled, known, implicit);
        return draft.finish();
    }

    /** A run under way. Within an attempt the percentage never falls, and stays below 100. */
    public static ClusterVersion working(ClusterVersion cv, Progress progress, Instant now) {
        if (progress.phase() == Phase.RECONCILING && progress.blockers().isEmpty()) {
            // A pass that has not reached the broken object yet is no news, and must not clear Failing.
            return progress.done() < progress.total() ? cv : atRest(cv, new Draft(cv, now), progress, false);
        }
        Progress shown = shown(cv, progress);
        List<Blocker> failures = shown.failures();
        String reason = Wording.reason(failures, MULTIPLE_ERRORS);
        Draft draft = report(cv, shown, now);
        if (failures.isEmpty()) {
            draft.set(FAILING, FALSE, "", "");
        } else {
            draft.set(FAILING, TRUE, reason, Wording.failing(failures));
        }
        if (shown.phase() != Phase.RECONCILING) {
            return draft.set(PROGRESSING, TRUE, reason, Wording.workingTowards(shown))
                    .finish();
        }
        String message = failures.isEmpty() ? settled(shown) : reconcileError(shown, Wording.summary(failures));
        return draft.set(PROGRESSING, FALSE, reason, message).finish();
    }

    /** A run that ended short. The update is still unfinished, so Progressing stays True and history Partial. */
    public static ClusterVersion stopped(
            ClusterVersion cv, Progress progress, String reason, String message, boolean failing, Instant now) {
        if (progress.phase() == Phase.RECONCILING && !failing) {
            return working(cv, progress, now);
        }
        Progress shown = shown(cv, progress);
        Draft draft = report(cv, shown, now);
        if (failing) {
            draft.set(FAILING, TRUE, reason, message);
        } else {
            draft.set(FAILING, FALSE, "", "");
        }
        String summary = message.lines().findFirst().orElse(reason);
        if (shown.phase() == Phase.RECONCILING) {
            return draft.set(PROGRESSING, FALSE, reason, reconcileError(shown, summary))
                    .finish();
        }
        String head = (failing ? "Unable to apply " : "Stopped short of ") + shown.version();
        return draft.set(PROGRESSING, TRUE, reason, head + ": " + Tally.of(shown) + ": " + summary)
                .finish();
    }

    /** Every task is accounted for. */
    public static ClusterVersion completed(ClusterVersion cv, Progress progress, Instant now) {
        Draft draft = new Draft(cv, now).set(AVAILABLE, TRUE, "", "Done applying " + progress.version());
        return atRest(cv, draft, progress, draft.history().complete(now));
    }

    /** Sets one condition. Its transition time moves only with its status. */
    public static ClusterVersion set(
            ClusterVersion cv, String type, String status, String reason, String message, Instant now) {
        return new Draft(cv, now).set(type, status, reason, message).finish();
    }

    public static ClusterVersion remove(ClusterVersion cv, String type) {
        return cv.condition(type).isEmpty()
                ? cv
                : new Draft(cv, Instant.EPOCH).remove(type).finish();
    }

    private static ClusterVersion atRest(ClusterVersion cv, Draft draft, Progress progress, boolean justCompleted) {
        // Later passes differ only in their times, so the timeline of the last run that had work to do stays.
        boolean recorded = cv.progress()
                .filter(old -> old.percent() == 100 && old.blockers().isEmpty() && old.total() == progress.total())
                .isPresent();
        if (justCompleted || !recorded) {
            draft.progress(progress.at(100, progress.total()));
        }
        return clearBlockers(draft)
                .set(PROGRESSING, FALSE, "", settled(progress))
                .finish();
    }

    private static Progress shown(ClusterVersion cv, Progress progress) {
        return progress.phase() == Phase.RECONCILING
                ? progress
                : Tally.recordedIn(cv).floorOf(progress);
    }

    private static Draft report(ClusterVersion cv, Progress progress, Instant now) {
        Draft draft = new Draft(cv, now).setIfAbsent(AVAILABLE, FALSE, "", "");
        boolean sameTrouble = progress.phase() == Phase.RECONCILING
                && cv.progress()
                        .filter(old -> old.toJson()
                                .path("blockers")
                                .equals(progress.toJson().path("blockers")))
                        .isPresent();
        if (!sameTrouble) {
            draft.progress(progress);
        }
        return progress.blockers().isEmpty()
                ? draft.set(WAITING, FALSE, "", "")
                : draft.set(
                        WAITING,
                        TRUE,
                        Wording.reason(progress.blockers(), "MultipleReasons"),
                        Wording.waiting(progress));
    }

    private static Draft clearBlockers(Draft draft) {
        return draft.set(FAILING, FALSE, "", "").set(WAITING, FALSE, "", "");
    }

    private static String settled(Progress progress) {
        return "Cluster version is " + progress.version();
    }

    private static String reconcileError(Progress progress, String summary) {
        return "Error while reconciling " + progress.version() + ": " + summary;
    }
}
