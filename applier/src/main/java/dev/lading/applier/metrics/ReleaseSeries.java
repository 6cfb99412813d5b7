package dev.lading.applier.metrics;

import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Level;
import dev.lading.applier.status.Progress;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What is known of the release: its stored ClusterVersion and, during a run, that run's finer progress. */
final class ReleaseSeries {
    /** Each pass times its waits anew, and by default ends after 30 minutes. These outlast the passes of one update. */
    private final Map<ObjectId, Instant> waitedSince = new HashMap<>();

    private @Nullable ClusterVersion stored;
    private boolean aheadOfWatch;
    private @Nullable Progress latest;
    private boolean running;
    private String target = "";
    private long errors;

    void started(String version) {
        if (!version.equals(target)) {
            errors = 0;
            waitedSince.clear();
        }
        target = version;
        latest = null;
        running = true;
    }

    void progressed(Progress progress) {
        latest = progress;
        progress.blockers().forEach(blocker -> waitedSince.putIfAbsent(blocker.object(), blocker.since()));
    }

    void finished(boolean succeeded) {
        running = false;
        if (succeeded) {
            waitedSince.clear();
        }
    }

    void erred() {
        errors++;
    }

    void settled(ObjectId object) {
        waitedSince.remove(object);
    }

    /** Another replica goes on with the release, so only the stored state will be true. */
    void forgetRuns() {
        started("");
        running = false;
        errors = 0;
    }

    void written(ClusterVersion version) {
        if (stored == null || !isOlder(version.tree(), stored.tree())) {
            aheadOfWatch |= stored == null || isOlder(stored.tree(), version.tree());
            stored = version;
        }
    }

    /**
     * A watch can deliver an object after the reply to a later write, which must not take the percentage back. Once it
     * has caught up it is believed, since resourceVersions do fall when etcd is restored from a backup.
     */
    void watched(ClusterVersion version) {
        if (!aheadOfWatch || stored == null || !isOlder(version.tree(), stored.tree())) {
            aheadOfWatch = false;
            stored = version;
        }
    }

    boolean paused() {
        return stored != null && stored.paused();
    }

    void write(Samples out, Instant now) {
        Optional<ClusterVersion> version = Optional.ofNullable(stored);
        version.ifPresent(found -> {
            VersionSeries.write(out, found);
            found.desired().ifPresent(release -> {
                out.set(Gauge.LADING_PROGRESS_PERCENT, found.percent(), release.version());
                out.set(Gauge.CLUSTER_OPERATOR_PAYLOAD_ERRORS, (double) errors, release.version());
            });
        });
        version.flatMap(ClusterVersion::progress)
                .filter(_ -> !running || latest == null)
                .or(() -> Optional.ofNullable(latest))
                .ifPresent(progress -> write(out, progress, now));
    }

    private void write(Samples out, Progress progress, Instant now) {
        out.set(Gauge.CLUSTER_VERSION_PAYLOAD, progress.done(), progress.version(), "applied");
        out.set(Gauge.CLUSTER_VERSION_PAYLOAD, progress.total() - progress.done(), progress.version(), "pending");
        for (Level level : progress.levels()) {
            String name = String.valueOf(level.level());
            out.set(
                    Gauge.LADING_TASKS,
                    level.total() - level.done() - level.active() - level.failed(),
                    "pending",
                    name);
            out.set(Gauge.LADING_TASKS, level.active(), "active", name);
            out.set(Gauge.LADING_TASKS, level.done(), "done", name);
            out.set(Gauge.LADING_TASKS, level.failed(), "failed", name);
        }
        progress.blockers()
                .forEach(blocker ->
                        out.add(Gauge.LADING_BLOCKERS, 1, blocker.failed() ? "failed" : "waiting", blocker.reason()));
        Instant oldest = progress.blockers().stream()
                .map(blocker -> waitedSince.getOrDefault(blocker.object(), blocker.since()))
                .min(Comparator.naturalOrder())
                .orElse(now);
        out.set(Gauge.LADING_BLOCKED_SECONDS, (double)
                Math.max(0, Duration.between(oldest, now).toSeconds()));
    }

    private static boolean isOlder(JsonNode one, JsonNode other) {
        return Json.text(one, "/metadata/uid").equals(Json.text(other, "/metadata/uid"))
                && revision(one) < revision(other);
    }

    private static long revision(JsonNode object) {
        return object.at("/metadata/resourceVersion").asLong(0);
    }
}
