package dev.lading.applier.status;

import dev.lading.payload.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The history while a transition edits it, newest first. Entries keep fields that Lading does not know. */
final class History {
    private static final int MAX_RISKS = 4096;

    private final List<ObjectNode> nodes = new ArrayList<>();

    History(List<JsonNode> stored) {
        for (JsonNode item : stored) {
            if (item instanceof ObjectNode node) {
                HistoryEntry.fromJson(node).writeTo(node);
                nodes.add(node);
            }
        }
    }

    List<ObjectNode> nodes() {
        return nodes;
    }

    void open(Release release, boolean verified, Instant now) {
        if (!nodes.isEmpty() && HistoryEntry.fromJson(nodes.getFirst()).completion() == null) {
            nodes.getFirst().put("completionTime", Values.seconds(now));
        }
        ObjectNode node = Json.object();
        new HistoryEntry(false, release.version(), release.image(), now, null, verified, "").writeTo(node);
        nodes.addFirst(node);
        List<HistoryEntry> entries =
                nodes.stream().map(HistoryEntry::fromJson).collect(Collectors.toCollection(ArrayList::new));
        while (nodes.size() > HistoryTrimming.LIMIT) {
            int index = HistoryTrimming.leastInformative(entries);
            entries.remove(index);
            nodes.remove(index);
        }
    }

    /** Adds the lines that the newest entry does not have yet. */
    void acceptRisks(String risks) {
        ObjectNode head = nodes.getFirst();
        String merged = Stream.concat(Json.text(head, "/acceptedRisks").lines(), risks.lines())
                .filter(line -> !line.isBlank())
                .map(line -> Values.clip(line, MAX_RISKS / 8))
                .distinct()
                .collect(Collectors.joining("\n"));
        Values.putText(head, "acceptedRisks", Values.clip(merged, MAX_RISKS));
    }

    /** Whether this call is the one that completed the newest entry. */
    boolean complete(Instant now) {
        if (nodes.isEmpty() || HistoryEntry.fromJson(nodes.getFirst()).completed()) {
            return false;
        }
        nodes.getFirst().put("state", HistoryEntry.COMPLETED).put("completionTime", Values.seconds(now));
        return true;
    }
}
