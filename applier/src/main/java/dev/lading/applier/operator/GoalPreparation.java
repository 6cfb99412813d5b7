package dev.lading.applier.operator;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Cluster;
import dev.lading.applier.operator.Prepared.Refusal;
import dev.lading.applier.operator.records.ClusterVersionGuard;
import dev.lading.applier.operator.records.SpecValidation;
import dev.lading.applier.operator.runtime.OperatorContext;
import dev.lading.applier.options.Check;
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
import dev.lading.registry.Loaded;
import dev.lading.registry.Releases;
import dev.lading.registry.RetrievalException;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.registry.VerificationException;
import dev.lading.registry.image.ImageRef;
import dev.lading.taskgraph.TaskGraph;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** The payload, and the line for the history if its signature had to be waived. */
    private record Opened(Loaded loaded, List<String> risks) {}

    /** @throws ApiException when the cluster cannot be asked, which says nothing about the goal */
    Prepared call() {
        Release asked = new Release(goal.version(), goal.image(), "", List.of());
        try {
            if (purpose == Purpose.HOLD && !version.history().isEmpty() && !isLatestInHistory()) {
                return new Refusal(
                        asked,
                        Refusal.PRECONDITIONS,
                        "status.desired is not the newest entry of the history, so it was never accepted. Put it back, or ask for a release with `lading upgrade`");
            }
            if (isRequestedTag()) {
                return new Prepared.Resolved(goal.image(), Releases.resolve(goal.image(), sources(List.of())));
            }
            if (goal.image().isEmpty() && !context.settings().hasLocalPayload()) {
                return notAtHand(asked);
            }
            if (needsSignature() && keys().isEmpty() && !waivesSignature()) {
                return unverified(
                        asked, "no key is configured. Start the operator with --key, or pass --waive signature");
            }
            return review(open());
        } catch (RetrievalException e) {
            return new Refusal(asked, Refusal.RETRIEVE, String.valueOf(e.getMessage()));
        } catch (VerificationException e) {
            return unverified(asked, String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            return unverified(asked, "the folder of keys cannot be read: " + e.getMessage());
        } catch (PayloadException e) {
            return new Refusal(asked, Refusal.LOAD, String.valueOf(e.getMessage()));
        } catch (RefusedException e) {
            return new Refusal(asked, Refusal.PRECONDITIONS, String.valueOf(e.getMessage()));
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
            Release asked = new Release(goal.version(), goal.image(), "", List.of());
            return goal.image().isEmpty()
                    ? notAtHand(asked)
                    : new Refusal(asked, Refusal.VERSION, "the image holds version " + release.version());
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
                    Refusal.PRECONDITIONS,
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

    /** Whether a plan needs no rollout. After a loss of the inventory one is needed, to record what has run. */
    static boolean isAtRest(Plan plan) {
        return plan.phase() == Phase.RECONCILING && !plan.installed().lostInventory();
    }

    private Opened open() {
        if (goal.image().isEmpty()) {
            return new Opened(Sources.open(context.settings().payload(), sources(List.of())), List.of());
        }
        if (isAcceptedDigest()) {
            Loaded loaded = Releases.pull(goal.image(), sources(List.of()));
            boolean verified = version.history().stream().limit(1).anyMatch(HistoryEntry::verified);
            return new Opened(new Loaded(loaded.payload(), loaded.image(), verified), List.of());
        }
        List<Path> keys = keys();
        try {
            Loaded loaded = Releases.pull(goal.image(), sources(keys));
            return new Opened(loaded, keys.isEmpty() && needsSignature() ? waived("no key is configured") : List.of());
        } catch (VerificationException e) {
            if (!waivesSignature()) {
                throw e;
            }
            return new Opened(Releases.pull(e.image(), sources(List.of())), waived(String.valueOf(e.getMessage())));
        }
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

    /** A folder gives the files in it, less the hidden ones by which a mounted Secret is kept up to date. */
    private List<Path> keys() {
        List<Path> keys = new ArrayList<>();
        for (Path given : context.settings().sources().keys()) {
            if (!Files.isDirectory(given)) {
                keys.add(given);
                continue;
            }
            try (Stream<Path> files = Files.list(given)) {
                files.filter(file -> Files.isRegularFile(file)
                                && !file.getFileName().toString().startsWith("."))
                        .sorted()
                        .forEach(keys::add);
            } catch (IOException e) {
                throw new UncheckedIOException(given.toString(), e);
            }
        }
        return keys;
    }

    private SourceOptions sources(List<Path> keys) {
        return context.settings().sources().withKeys(keys);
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

    /** A tag may have moved since it was accepted. */
    private boolean isAcceptedDigest() {
        return purpose == Purpose.HOLD
                && isLatestInHistory()
                && ImageRef.parse(goal.image()).filter(ImageRef::isPinned).isPresent();
    }

    private boolean needsSignature() {
        return !goal.image().isEmpty() && !isAcceptedDigest();
    }

    private boolean isStartingPayload() {
        return goal.image().isEmpty() || purpose == Purpose.START;
    }

    private boolean wasLeft(Release release) {
        return version.history().stream().anyMatch(entry -> entry.version().equals(release.version()))
                && !version.history().getFirst().version().equals(release.version());
    }

    private boolean waivesSignature() {
        return goal.waivers().contains(Check.SIGNATURE)
                || context.settings().options().waivers().contains(Check.SIGNATURE);
    }

    private static List<String> waived(String why) {
        return List.of("Waived " + Check.SIGNATURE + ": " + why);
    }

    private static Refusal unverified(Release asked, String why) {
        return new Refusal(asked, Refusal.RETRIEVE, "The update cannot be verified: " + why);
    }

    private static Refusal notAtHand(Release asked) {
        return new Refusal(
                asked,
                Refusal.RETRIEVE,
                "it was applied from local files that this operator does not have. Start the operator with them,"
                        + " or ask for an image with `lading upgrade`");
    }
}
