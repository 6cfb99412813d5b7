package dev.lading.applier.fields;

import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Whether a live object already holds what a manifest says. */
public final class Subset {
    private Subset() {}

    /**
     * True only when every desired value is in the live tree. That may have more map keys, but its lists must have the
     * same length and order. Null and empty values may be absent, because the server does not store them.
     */
    public static boolean holds(JsonNode desired, JsonNode live) {
        JsonNode want = Trees.open(desired);
        if (want.isObject()) {
            return (live.isObject() || Trees.isAbsent(live))
                    && want.properties().stream().allMatch(field -> holds(field.getValue(), live.path(field.getKey())));
        }
        if (Trees.isAbsent(live)) {
            return isEmpty(want);
        }
        if (want.isArray()) {
            return live.isArray()
                    && live.size() == want.size()
                    && IntStream.range(0, want.size()).allMatch(index -> holds(want.path(index), live.path(index)));
        }
        return Trees.isAbsent(want) ? isEmpty(live) : Trees.same(want, live);
    }

    private static boolean isEmpty(JsonNode node) {
        return Trees.isAbsent(node)
                || (node.isContainer() && node.isEmpty())
                || (node.isString() && node.stringValue().isEmpty());
    }
}
