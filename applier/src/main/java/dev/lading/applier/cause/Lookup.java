package dev.lading.applier.cause;

import dev.lading.payload.GroupKind;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The reads that a diagnosis needs. An empty selector selects everything, and a failed read finds nothing. */
public interface Lookup {
    List<JsonNode> list(GroupKind kind, String namespace, String labelSelector, String fieldSelector);

    Optional<JsonNode> get(ObjectId id);
}
