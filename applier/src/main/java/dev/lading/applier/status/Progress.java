package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A snapshot of a run: how far it is and what it waits for. */
public record Progress(
        String version,
        Phase phase,
        int percent,
        int done,
        int total,
        Instant started,
        List<Level> levels,
        List<Blocker> blockers) {
    static final int MAX_BLOCKERS = 50;
    static final int MAX_LEVELS = 200;
    static final int MAX_COMPONENTS = 300;

    public Progress {
        levels = List.copyOf(levels);
        blockers = List.copyOf(blockers);
    }

    /** A tree of bounded size. Where there are too many, failures and running components are the ones kept. */
    public ObjectNode toJson() {
        ObjectNode node = Json.object()
                .put("version", version)
                .put("phase", label(phase))
                .put("percent", percent)
                .put("done", done)
                .put("total", total);
        Values.putMillis(node, "started", started);
        Set<Component> listed = Collections.newSetFromMap(new IdentityHashMap<>());
        levels.stream()
                .flatMap(level -> level.components().stream())
                .sorted(Comparator.comparing(component -> component.started() == null || component.finished() != null))
                .limit(MAX_COMPONENTS)
                .forEach(listed::add);
        levels.stream()
                .limit(MAX_LEVELS)
                .map(level -> level.toJson(listed::contains))
                .forEach(node.putArray("levels")::add);
        failuresFirst().stream().limit(MAX_BLOCKERS).map(Blocker::toJson).forEach(node.putArray("blockers")::add);
        return node;
    }

    /** Empty for anything that {@link #toJson} did not write. */
    public static Optional<Progress> fromJson(JsonNode node) {
        return Stream.of(Phase.values())
                .filter(phase -> label(phase).equals(Json.text(node, "/phase")))
                .findFirst()
                .map(phase -> new Progress(
                        Json.text(node, "/version"),
                        phase,
                        Values.number(node, "percent"),
                        Values.number(node, "done"),
                        Values.number(node, "total"),
                        Values.timeOrEpoch(node, "started"),
                        Json.items(node, "/levels").stream()
                                .map(Level::fromJson)
                                .toList(),
                        Json.items(node, "/blockers").stream()
                                .map(Blocker::fromJson)
                                .toList()));
    }

    List<Blocker> failuresFirst() {
        return blockers.stream()
                .sorted(Comparator.comparing(blocker -> !blocker.failed()))
                .toList();
    }

    List<Blocker> failures() {
        return blockers.stream().filter(Blocker::failed).toList();
    }

    Progress at(int newPercent, int newDone) {
        return new Progress(version, phase, newPercent, newDone, total, started, levels, blockers);
    }

    public static String label(Phase phase) {
        return switch (phase) {
            case INSTALLING -> "Installing";
            case UPGRADING -> "Upgrading";
            case RECONCILING -> "Reconciling";
        };
    }
}
