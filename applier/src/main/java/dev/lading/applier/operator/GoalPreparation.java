package dev.lading.applier.operator;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.operator.GoalRetrieval.Opened;
import dev.lading.applier.operator.Prepared.Refusal;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.records.SpecValidation;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.operator.runtime.OperatorEvent.Refused;
import dev.lading.applier.options.Options;
import dev.lading.applier.order.Task;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.plan.Planner;
import dev.lading.applier.plan.Problem;
import dev.lading.applier.preflight.Preflight;
import dev.lading.applier.state.Installed;
import dev.lading.applier.state.Inventory;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Phase;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.Goal;
import dev.lading.applier.updates.UpgradeAnnotations;
import dev.lading.payload.PayloadException;
import dev.lading.registry.RetrievalException;
import dev.lading.registry.VerificationException;
import dev.lading.registry.image.ImageRef;
import dev.lading.taskgraph.TaskGraph;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Fetches, verifies, plans and reviews one goal. It writes nothing. */
record GoalPreparation(
        OperatorContext context, Purpose purpose, Goal goal, ClusterVersion version, Inventory inventory) {
    enum Purpose {
        /** The accepted release, whose signature was judged when it was accepted. */
        HOLD,
        REQUEST,
        /** The payload that the operator was started with. */
        START,
        /** The same, after its files have changed under the running operator. */
        RELOAD
    }

    /** @throws ApiException when the cluster cannot be asked, which says nothing about the goal */
    Prepared call() {
        Release asked = asked(goal);
        GoalRetrieval retrieval = new GoalRetrieval(context.settings(), goal, acceptance());
        try {
            if (purpose == Purpose.HOLD && !version.history().isEmpty() && !isLatestInHistory()) {
                return new Refusal(
                        asked,
                        Refused.PRECONDITIONS,
                        "status.desired is not the newest entry of the history, so it was never accepted. Put it back, or ask for a release with `lading upgrade`");
            }
            if (isRequestedTag()) {
                return new Prepared.Resolved(goal.image(), retrieval.resolve());
            }
            if (goal.image().isEmpty() && !context.settings().hasLocalPayload()) {
                return notAtHand(asked);
            }
            return retrieval
                    .open()
                    .map(this::review)
                    .orElseGet(() -> unverified(
                            asked, "no key is configured. Start the operator with --key, or pass --waive signature"));
        } catch (RetrievalException e) {
            return new Refusal(asked, Refused.RETRIEVE, String.valueOf(e.getMessage()));
        } catch (VerificationException e) {
            return unverified(asked, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            return unverified(asked, "the folder of keys cannot be read: " + e.getMessage());
        } catch (PayloadException e) {
            return new Refusal(asked, Refused.LOAD, String.valueOf(e.getMessage()));
        } catch (RefusedException e) {
            return new Refusal(asked, Refused.PRECONDITIONS, String.valueOf(e.getMessage()));
        }
    }

    private Prepared review(Opened opened) {
        Options options = options(opened);
        Cluster cluster = context.lading().cluster(options);
        Installed installed = new Installed(
                inventory, version.equals(ClusterVersionGuard.NONE) ? null : SpecValidation.usable(version));
        Plan draft = Planner.draft(cluster, installed, opened.loaded(), options);
        Release release = draft.desired().release();
        String fingerprint = isStartingPayload()
                ? StartingPayload.fingerprint(context.settings().payload(), opened.loaded(), draft)
                : "";
        boolean overtaken =
                draft.attempt().isNew() && isStartingPayload() && StartingPayload.isOvertaken(version, fingerprint);
        if (!goal.version().isEmpty() && !goal.version().equals(release.version())) {
            return goal.image().isEmpty()
                    ? notAtHand(asked(goal))
                    : new Refusal(asked(goal), Refused.VERSION, "the image holds version " + release.version());
        }
        if (purpose == Purpose.HOLD && overtaken) {
            return notAtHand(release);
        }
        if (goal.version().isEmpty() && (overtaken || (purpose == Purpose.START && wasLeft(release)))) {
            return new Prepared.Outdated(release.version());
        }
        // A release at rest is repaired object by object, so one that the server refuses must not hold up the others.
        boolean atRest = isAtRest(draft);
        Plan plan = atRest ? draft : reviewed(cluster, draft);
        if (!plan.refusals().isEmpty()) {
            return new Refusal(
                    release,
                    Refused.PRECONDITIONS,
                    plan.refusals().stream().map(Problem::toString).collect(Collectors.joining("\n")));
        }
        return new Prepared.Ready(
                cluster,
                plan,
                atRest ? TaskGraph.<Task>builder().build() : plan.graph(),
                fingerprint.isEmpty() ? "" : StartingPayload.record(fingerprint, plan));
    }

    /** A server that fails a dry run may quote the Secret that it was sent. */
    private static Plan reviewed(Cluster cluster, Plan draft) {
        try {
            return Preflight.review(cluster, draft, Preflight.Depth.CHECK);
        } catch (ApiException e) {
            throw e.withMessage(draft.redactor().redact(e.message()));
        }
    }

    /** What stands for a goal's release until its payload has been read. */
    static Release asked(Goal goal) {
        return new Release(goal.version(), goal.image(), "", List.of());
    }

    /** Whether a plan needs no rollout. After a loss of the inventory one is needed, to record what has run. */
    static boolean isAtRest(Plan plan) {
        return plan.phase() == Phase.RECONCILING && !plan.installed().lostInventory();
    }

    private Options options(Opened opened) {
        Options given = context.settings().options();
        String releaseVersion = isStartingPayload() ? given.releaseVersion() : "";
        if (purpose == Purpose.HOLD && !goal.image().isEmpty()) {
            releaseVersion = goal.version();
        }
        return given.toBuilder()
                .releaseVersion(releaseVersion)
                .waive(goal.waivers())
                .acceptRisks(goal.forced() ? List.of("Forced through blocking failures: force was set") : List.of())
                .acceptRisks(goal.risks())
                .acceptRisks(opened.risks())
                .build();
    }

    private boolean isRequestedTag() {
        return purpose == Purpose.REQUEST
                && version.desiredUpdate()
                        .filter(request -> request.image().equals(goal.image()))
                        .isPresent()
                && new UpgradeAnnotations(version).resolved().isEmpty()
                && ImageRef.parse(goal.image())
                        .filter(image -> !image.isPinned())
                        .isPresent();
    }

    private boolean isLatestInHistory() {
        return version.history().stream()
                .limit(1)
                .anyMatch(entry ->
                        entry.version().equals(goal.version()) && entry.image().equals(goal.image()));
    }

    /** The history's entry for this very digest. A tag has none, as it may have moved since it was accepted. */
    private Optional<HistoryEntry> acceptance() {
        return version.history().stream()
                .findFirst()
                .filter(_ -> purpose == Purpose.HOLD
                        && isLatestInHistory()
                        && ImageRef.parse(goal.image())
                                .filter(ImageRef::isPinned)
                                .isPresent());
    }

    private boolean isStartingPayload() {
        return goal.image().isEmpty() || purpose == Purpose.START;
    }

    private boolean wasLeft(Release release) {
        return version.history().stream().anyMatch(entry -> entry.version().equals(release.version()))
                && !version.history().getFirst().version().equals(release.version());
    }

    private static Refusal unverified(Release asked, String why) {
        return new Refusal(asked, Refused.RETRIEVE, "The update cannot be verified: " + why);
    }

    private static Refusal notAtHand(Release asked) {
        return new Refusal(
                asked,
                Refused.RETRIEVE,
                "it was applied from local files that this operator does not have. Start the operator with them,"
                        + " or ask for an image with `lading upgrade`");
    }
}
