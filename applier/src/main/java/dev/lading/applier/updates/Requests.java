package dev.lading.applier.updates;

import dev.lading.applier.Lading;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.options.Check;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.DesiredUpdate;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.Json;
import dev.lading.registry.image.ImageRef;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What can be asked of a release's operator. Each request is one patch of the ClusterVersion, and returns it as patched.
 * A request that cannot be met throws {@link RefusedException} and writes nothing.
 */
public final class Requests {
    private final Api api;
    private final String release;
    private final Set<Check> waivers;

    public Requests(Lading lading, String release) {
        this(lading.api().withPatience(Duration.ofSeconds(10)), release);
    }

    public Requests(Api api, String release) {
        this(api, release, Set.of());
    }

    private Requests(Api api, String release, Set<Check> waivers) {
        this.api = api;
        this.release = release;
        this.waivers = Set.copyOf(waivers);
    }

    public static Optional<PendingStep> pending(ClusterVersion version) {
        return PendingStep.in(version);
    }

    /** Newest first. */
    public static List<Choice> choices(ClusterVersion version) {
        return AvailableUpdates.read(version);
    }

    /** Requests whose target, and no other release, is excused from these checks. */
    public Requests waiving(Set<Check> checks) {
        return new Requests(api, release, checks);
    }

    /** Asks for a recommended version, or one that the release has had. */
    public ClusterVersion to(String version) {
        return to(version, false);
    }

    public ClusterVersion to(String version, boolean allowNotRecommended) {
        ClusterVersion now = read();
        Optional<Choice> choice = choices(now).stream()
                .filter(offered -> offered.version().equals(version))
                .findFirst();
        if (choice.isPresent() && !choice.get().recommended()) {
            if (!allowNotRecommended) {
                throw notRecommended(choice.get(), "add --allow-not-recommended");
            }
            return request(new DesiredUpdate(version, choice.get().image(), false));
        }
        Optional<HistoryEntry> earlier = now.history().stream()
                .filter(entry -> choice.isEmpty() && entry.version().equals(version))
                .findFirst();
        if (earlier.isPresent()) {
            return request(new DesiredUpdate(version, earlier.get().image(), false));
        }
        boolean onlyOperatorKnows =
                now.lastCompleted().isEmpty() || AvailableUpdates.incomplete(now) || NextStep.leavesPaths(waivers);
        if (choice.isEmpty() && !onlyOperatorKnows) {
            throw new RefusedException("no supported path leads to " + version + "; " + offered(now));
        }
        return request(new DesiredUpdate(version, "", false));
    }

    /** Asks for the newest recommended version as of now. One that is published later is not followed. */
    public ClusterVersion toLatest() {
        ClusterVersion now = read();
        return to(choices(now).stream()
                .filter(Choice::recommended)
                .findFirst()
                .orElseThrow(() -> new RefusedException("there is no recommended update; " + offered(now)))
                .version());
    }

    /**
     * Asks for an image, without accepting the risks that the channel knows of it.
     *
     * @throws IllegalArgumentException unless it is an image's name
     */
    public ClusterVersion toImage(String reference) {
        ImageRef image = ImageRef.parse(reference)
                .orElseThrow(() -> new IllegalArgumentException(
                        "the image must be HOST[:PORT]/NAME in lower case, then :TAG or @sha256:DIGEST"));
        for (Choice choice : choices(read())) {
            if (!choice.recommended()
                    && ImageRef.sameContent(choice.image(), image.toString())
                    && !NextStep.leavesPaths(waivers)) {
                throw notRecommended(
                        choice,
                        choice.image().equals(image.toString())
                                ? "use --to " + choice.version() + " --allow-not-recommended"
                                : "add --waive " + Check.UPGRADE_PATH);
            }
        }
        return request(new DesiredUpdate("", image.toString(), false));
    }

    /** Withdraws the request. An update that was accepted is still finished. */
    public ClusterVersion clear() {
        return patch(withoutRequest());
    }

    /** Following starts by withdrawing the request, which would hold the release where it is. */
    public ClusterVersion follow(Follow mode) {
        ObjectNode patch = mode == Follow.OFF ? Json.object() : withoutRequest();
        UpgradeAnnotations.annotations(patch)
                .put(UpgradeAnnotations.FOLLOW, mode == Follow.OFF ? null : mode.toString())
                .putNull(UpgradeAnnotations.APPROVED);
        return patch(patch);
    }

    /** Null leaves a setting as it is, and the empty string removes it. */
    public ClusterVersion subscribe(@Nullable String upstream, @Nullable String channel) {
        ObjectNode patch = Json.object();
        if (upstream != null) {
            patch.withObjectProperty("spec").put("upstream", upstream.isEmpty() ? null : upstream);
        }
        if (channel != null) {
            patch.withObjectProperty("spec").put("channel", channel.isEmpty() ? null : channel);
        }
        return patch(patch);
    }

    /** Releases the pending step, if this is its image. */
    public ClusterVersion approve(String image) {
        PendingStep step = pending(read()).orElseThrow(() -> new RefusedException("no update awaits approval"));
        if (!step.image().equals(image)) {
            throw new RefusedException(
                    "the update that awaits approval is " + step.version() + " (" + step.image() + "), not " + image);
        }
        return annotate(UpgradeAnnotations.APPROVED, image);
    }

    public ClusterVersion pause() {
        return annotate(ClusterVersion.PAUSED, "true");
    }

    public ClusterVersion resume() {
        return annotate(ClusterVersion.PAUSED, null);
    }

    /** The ClusterVersion as it is now. */
    public ClusterVersion read() {
        return ClusterVersionStore.read(api, release).orElseThrow(this::absent);
    }

    /** Whether an operator is there to act on a request. */
    public boolean operated() {
        LeaseState lease = LeaseState.read(api, release);
        return lease.role() == LeaseState.Role.OPERATOR && lease.looksLive(Instant.now());
    }

    private static RefusedException notRecommended(Choice choice, String remedy) {
        return new RefusedException("the update to " + choice.version() + " is not recommended: "
                + String.join("; ", choice.risks()) + ". To take it anyway, " + remedy);
    }

    private static String offered(ClusterVersion version) {
        List<Choice> choices = choices(version);
        if (!choices.isEmpty()) {
            return "the choices are " + choices.stream().map(Choice::version).collect(Collectors.joining(", "));
        }
        return version.condition(Condition.RETRIEVED_UPDATES)
                .filter(retrieved -> !retrieved.isTrue())
                .map(retrieved -> "no updates are known: " + retrieved.message())
                .orElse("the channel offers none");
    }

    private ClusterVersion request(DesiredUpdate update) {
        ObjectNode patch = withoutRequest();
        patch.withObjectProperty("spec")
                .putObject("desiredUpdate")
                .put("version", update.version().isEmpty() ? null : update.version())
                .put("image", update.image().isEmpty() ? null : update.image())
                .putNull("force")
                .putNull("architecture");
        UpgradeAnnotations.annotations(patch)
                .put(UpgradeAnnotations.WAIVERS, UpgradeAnnotations.waiverText(update, waivers));
        return patch(patch);
    }

    private static ObjectNode withoutRequest() {
        ObjectNode patch = Json.object();
        patch.putObject("spec").putNull("desiredUpdate");
        UpgradeAnnotations.annotations(patch)
                .putNull(UpgradeAnnotations.WAIVERS)
                .putNull(UpgradeAnnotations.RESOLVED);
        return patch;
    }

    private ClusterVersion annotate(String key, @Nullable String value) {
        ObjectNode patch = Json.object();
        UpgradeAnnotations.annotations(patch).put(key, value);
        return patch(patch);
    }

    private ClusterVersion patch(ObjectNode patch) {
        return ClusterVersion.of(api.find(Resource.CLUSTER_VERSIONS.merge(ClusterVersionStore.id(release), patch))
                .orElseThrow(this::absent));
    }

    private RefusedException absent() {
        return new RefusedException(
                "the cluster has no release named " + release + "; start its operator with `lading run` first");
    }
}
