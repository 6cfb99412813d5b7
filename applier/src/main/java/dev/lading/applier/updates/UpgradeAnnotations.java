package dev.lading.applier.updates;

import dev.lading.applier.options.Check;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.DesiredUpdate;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What an administrator has asked for beside {@code spec.desiredUpdate}. It is kept in annotations, because OpenShift's
 * CRD prunes spec fields that it does not know.
 */
public final class UpgradeAnnotations {
    static final String FOLLOW = "lading.dev/follow";
    static final String APPROVED = "lading.dev/approved";
    /** {@code TARGET CHECK...} */
    static final String WAIVERS = "lading.dev/waivers";
    /** {@code TAG DIGEST} */
    static final String RESOLVED = "lading.dev/resolved";

    private final ClusterVersion version;
    private final JsonNode tree;

    public UpgradeAnnotations(ClusterVersion version) {
        this.version = version;
        this.tree = version.tree();
    }

    /** Off unless the annotation names a mode. */
    public Follow follow() {
        return namedFollow().orElse(Follow.OFF);
    }

    /** What is wrong with the annotations, if anything. */
    public Optional<String> mistake() {
        return Json.annotation(tree, FOLLOW).isEmpty() || namedFollow().isPresent()
                ? Optional.empty()
                : Optional.of("the annotation " + FOLLOW + " must be off, manual or automatic");
    }

    /** The image that may be applied under manual approval; empty for none. */
    public String approved() {
        return Json.annotation(tree, APPROVED);
    }

    /** The waivers that were given for the present request. Those given for another count for nothing. */
    public Set<Check> waivers() {
        List<String> names = forRequest(WAIVERS);
        return Arrays.stream(Check.values())
                .filter(check -> names.contains(check.toString()))
                .collect(Collectors.toSet());
    }

    /** The digest that the requested tag stood for when it was first looked up. */
    public Optional<String> resolved() {
        return forRequest(RESOLVED).stream().findFirst();
    }

    /** The merge patch that records what a requested tag stands for. */
    public static ObjectNode resolving(String tag, String pinned) {
        ObjectNode patch = Json.object();
        annotations(patch).put(RESOLVED, tag + " " + pinned);
        return patch;
    }

    /** The merge patch that removes what has been used or was meant for another request, so that it cannot return. */
    public Optional<ObjectNode> cleanupPatch() {
        ObjectNode patch = Json.object();
        for (String key : List.of(WAIVERS, RESOLVED)) {
            if (!Json.annotation(tree, key).isEmpty() && forRequest(key).isEmpty()) {
                annotations(patch).putNull(key);
            }
        }
        Set<Check> lasting = waivers().stream()
                .filter(check -> check != Check.SIGNATURE && !Check.VERSION_RULES.contains(check))
                .collect(Collectors.toSet());
        // Kept, they would let the same request take the release back after an `apply` has moved it on.
        version.desiredUpdate()
                .filter(request -> isMet(request) && !lasting.equals(waivers()))
                .ifPresent(request -> annotations(patch).put(WAIVERS, waiverText(request, lasting)));
        if (!approved().isEmpty()
                && version.desired()
                        .filter(desired -> desired.image().equals(approved()))
                        .isPresent()) {
            annotations(patch).putNull(APPROVED);
        }
        return Optional.of(patch).filter(found -> !found.isEmpty());
    }

    /** What a request is known by. As in OpenShift, the image wins. */
    static String target(DesiredUpdate request) {
        return request.image().isEmpty() ? request.version() : request.image();
    }

    /** The value of the waivers' annotation; null, which removes it, for none. */
    static @Nullable String waiverText(DesiredUpdate request, Set<Check> checks) {
        return checks.isEmpty()
                ? null
                : target(request) + " "
                        + checks.stream().sorted().map(Check::toString).collect(Collectors.joining(" "));
    }

    static ObjectNode annotations(ObjectNode patch) {
        return patch.withObject("/metadata/annotations");
    }

    private boolean isMet(DesiredUpdate request) {
        return version.history().stream().limit(1).anyMatch(HistoryEntry::completed)
                && version.desired()
                        .filter(release -> NextStep.names(request, this, release))
                        .isPresent();
    }

    private Optional<Follow> namedFollow() {
        return Follow.named(Json.annotation(tree, FOLLOW));
    }

    private List<String> forRequest(String key) {
        List<String> words = List.of(Json.annotation(tree, key).strip().split("\\s+", -1));
        return version.desiredUpdate().map(UpgradeAnnotations::target).equals(Optional.of(words.getFirst()))
                ? words.subList(1, words.size())
                : List.of();
    }
}
