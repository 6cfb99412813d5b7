package dev.lading.cli.display;

import dev.lading.applier.Lading;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.plan.Attempt;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.status.Blocker;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.Condition;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.status.Progress;
import dev.lading.applier.status.Release;
import dev.lading.payload.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A release as {@code status} sees it.
 *
 * @param writer who holds its Lease; empty when nobody does, and null when that may not be read
 */
public record Standing(ClusterVersion version, @Nullable String writer) {
    public static Optional<Standing> read(Lading lading, String release) {
        Supplier<Optional<LeaseState>> lease = Concurrently.start(() -> lading.lease(release));
        return lading.status(release)
                .map(version -> new Standing(
                        version,
                        lease.get()
                                .map(found -> found.looksLive(Instant.now()) ? found.holder() : "")
                                .orElse(null)));
    }

    public boolean unfinished() {
        return version.history().stream().limit(1).anyMatch(latest -> !latest.completed());
    }

    /** Whether an update stands still for want of anyone to carry it on. */
    public boolean abandoned() {
        return unfinished() && "".equals(writer);
    }

    String state() {
        if (version.history().isEmpty()) {
            return "Pending";
        }
        if (version.condition(Condition.FAILING).filter(Condition::isTrue).isPresent()) {
            return "Failing";
        }
        if (unfinished()
                && version.condition(Condition.PROGRESSING)
                        .filter(found -> found.reason().equals(Attempt.NOT_AWAITED))
                        .isPresent()) {
            return "Applied";
        }
        return !unfinished() ? "Completed" : abandoned() ? "Stopped" : "Progressing";
    }

    String target() {
        return version.desired().map(Release::version).orElse("");
    }

    List<Blocker> blockers() {
        return version.progress().map(Progress::blockers).orElse(List.of());
    }

    List<String> availableUpdates() {
        return versions("/status/availableUpdates", "/version");
    }

    List<String> conditionalUpdates() {
        return versions("/status/conditionalUpdates", "/release/version");
    }

    public ObjectNode toJson(Instant now) {
        ObjectNode node = Json.object()
                .put("name", version.name())
                .put("state", state())
                .put("version", target())
                .put(
                        "lastCompleted",
                        version.lastCompleted().map(HistoryEntry::version).orElse(""))
                .put("percent", version.percent())
                .put("paused", version.paused())
                .put("writer", writer)
                .put("abandoned", abandoned())
                .put("channel", version.channel());
        availableUpdates().forEach(node.putArray("availableUpdates")::add);
        conditionalUpdates().forEach(node.putArray("conditionalUpdates")::add);
        ArrayNode list = node.putArray("blockers");
        blockers()
                .forEach(blocker -> list.add(blocker.toJson()
                        .put(
                                "waitedSeconds",
                                Math.max(
                                        0,
                                        Duration.between(blocker.since(), now).toSeconds()))));
        node.putArray("conditions").addAll(Json.items(version.tree(), "/status/conditions"));
        version.progress()
                .ifPresent(progress -> node.set("progress", progress.toJson().without("blockers")));
        return node;
    }

    private List<String> versions(String list, String field) {
        return Json.items(version.tree(), list).stream()
                .map(update -> Json.text(update, field))
                .toList();
    }
}
