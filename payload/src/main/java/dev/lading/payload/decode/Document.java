package dev.lading.payload.decode;

import dev.lading.payload.Finding;
import dev.lading.payload.Place;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * One YAML or JSON document.
 *
 * @param lines where the objects near the root start, by identity; every value, if the {@link Sink} wants that
 */
public record Document(JsonNode root, Place place, Map<JsonNode, Integer> lines, List<Finding> warnings) {
    public Place placeOf(JsonNode node) {
        return new Place(place.file(), lines.getOrDefault(node, place.line()));
    }
}
