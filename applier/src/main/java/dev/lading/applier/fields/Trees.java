package dev.lading.applier.fields;

import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/** How values are read for comparison. */
final class Trees {
    private Trees() {}

    /** Parses the ready-made JSON in which a manifest may hold a CRD's schema. */
    static JsonNode open(JsonNode node) {
        return node.isEmbeddedValue() ? Json.MAPPER.readTree(Json.MAPPER.writeValueAsBytes(node)) : node;
    }

    static boolean isAbsent(JsonNode node) {
        return node.isMissingNode() || node.isNull();
    }

    /** Equal, whichever Java type a parser chose for a number. */
    static boolean same(JsonNode one, JsonNode other) {
        return one.equals(Trees::compareLeaves, other);
    }

    private static int compareLeaves(JsonNode one, JsonNode other) {
        if (one.equals(other)) {
            return 0;
        }
        if (!one.isNumber() || !other.isNumber()) {
            return 1;
        }
        return one.isIntegralNumber() && other.isIntegralNumber()
                ? one.bigIntegerValue().compareTo(other.bigIntegerValue())
                : Double.compare(one.doubleValue(), other.doubleValue());
    }
}
