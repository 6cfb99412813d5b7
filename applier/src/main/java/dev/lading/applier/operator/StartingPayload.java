package dev.lading.applier.operator;

import dev.lading.applier.desired.Digests;
import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.plan.Plan;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Release;
import dev.lading.applier.updates.Goal;
import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.payload.read.PayloadFiles;
import dev.lading.registry.Loaded;
import dev.lading.registry.image.ImageRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * The payload that the operator was started with. It is a request that is made once: the ClusterVersion records which
 * one was taken and what it came to, so that no restart takes it again after the release has moved on.
 */
final class StartingPayload {
    /** {@code FINGERPRINT VERSION_HASH} */
    private static final String TAKEN = "lading.dev/started-with";

    private final String location;
    private final boolean local;
    private final Duration poll;
    private final long first;
    private long settled;
    private long latest;
    private Instant looked = Instant.now();

    StartingPayload(Settings settings) {
        this.location = settings.payload();
        this.local = settings.hasLocalPayload();
        this.poll = settings.pace().poll();
        this.first = stampNow();
        this.settled = first;
        this.latest = first;
    }

    /** What it asks for when nothing else does. A local payload has no say once the release comes from a registry. */
    Optional<Goal> goal(ClusterVersion version) {
        if (local) {
            return Optional.of(Goal.of("", ""))
                    .filter(_ ->
                            version.desired().map(Release::image).orElse("").isEmpty());
        }
        boolean taken = !version.history().isEmpty() && taken(version).startsWith(location + " ");
        return location.isEmpty() || taken ? Optional.empty() : Optional.of(Goal.of("", location));
    }

    /** Moves when the files have changed and then held still from one look to the next, as a finished copy does. */
    long stamp() {
        if (!looked.plus(poll).isAfter(Instant.now())) {
            looked = Instant.now();
            long now = stampNow();
            settled = now == latest ? now : settled;
            latest = now;
        }
        return settled;
    }

    boolean changedSinceStart() {
        return settled != first;
    }

    /** An image goes by the name that it was given, so that a tag which moves is not followed. */
    static String fingerprint(String location, Loaded loaded, Plan plan) {
        return location.startsWith(ImageRef.SCHEME)
                ? location
                : plan.desired().release().version() + "/"
                        + Digests.ofAll(loaded.payload().manifests());
    }

    static String record(String fingerprint, Plan plan) {
        return fingerprint + " " + plan.desired().versionHash();
    }

    /** Whether this very payload was taken, and another writer has applied something else since. */
    static boolean isOvertaken(ClusterVersion version, String fingerprint) {
        return taken(version).startsWith(fingerprint + " ") && !taken(version).endsWith(" " + version.versionHash());
    }

    /** The patch that stores a record, once the release that it tells of has been accepted. */
    static Optional<ObjectNode> storing(String record, ClusterVersion version) {
        if (record.equals(taken(version)) || !record.endsWith(" " + version.versionHash())) {
            return Optional.empty();
        }
        ObjectNode patch = Json.object();
        patch.withObject("/metadata/annotations").put(TAKEN, record);
        return Optional.of(patch);
    }

    private static String taken(ClusterVersion version) {
        return Json.annotation(version.tree(), TAKEN);
    }

    /** From names, sizes and times, through links, as a mounted volume has them. Zero when it cannot be read. */
    private long stampNow() {
        if (!local) {
            return 0;
        }
        try {
            Path root = Path.of(location);
            long stamp = 1;
            for (String name : Files.isDirectory(root) ? PayloadFiles.list(root) : List.of("")) {
                BasicFileAttributes file = Files.readAttributes(root.resolve(name), BasicFileAttributes.class);
                stamp = 31 * stamp + Objects.hash(name, file.size(), file.lastModifiedTime());
            }
            return stamp;
        } catch (IOException | PayloadException | IllegalArgumentException e) {
            return 0;
        }
    }
}
