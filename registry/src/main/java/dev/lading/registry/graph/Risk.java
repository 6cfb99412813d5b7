package dev.lading.registry.graph;

import dev.lading.payload.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A known hazard of an update. The rules, as the graph gave them, say which clusters are exposed to it. */
public record Risk(String name, String url, String message, List<JsonNode> matchingRules) {
    public Risk {
        matchingRules = List.copyOf(matchingRules);
    }

    /** The first rule that can be evaluated decides, and Always is the only one that can. */
    public boolean certainlyApplies() {
        return matchingRules.stream().anyMatch(rule -> Json.text(rule, "/type").equals("Always"));
    }
}
