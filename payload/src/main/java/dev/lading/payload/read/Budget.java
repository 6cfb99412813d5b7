package dev.lading.payload.read;

import dev.lading.payload.Limits;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What one payload's parsed objects may take up, shared among the threads that parse it. */
final class Budget {
    private final AtomicInteger objects = new AtomicInteger();
    private final AtomicLong values = new AtomicLong();
    private final AtomicLong characters = new AtomicLong();
    private final AtomicBoolean spent = new AtomicBoolean();

    private static final class Size {
        long values;
        long characters;

        void add(JsonNode node) {
            values++;
            if (node instanceof ObjectNode object) {
                for (Map.Entry<String, JsonNode> field : object.properties()) {
                    characters += field.getKey().length();
                    add(field.getValue());
                }
            } else if (node instanceof ArrayNode array) {
                array.forEach(this::add);
            } else {
                characters += (node.isPojo() ? Schemas.text(node) : node.stringValue("")).length();
            }
        }
    }

    void charge(Manifest manifest) {
        Size size = new Size();
        size.add(manifest.tree());
        count(manifest.place());
        if (values.addAndGet(size.values) > Limits.VALUES) {
            throw Limits.tooManyValues(manifest.place());
        }
        if (characters.addAndGet(size.characters) > Limits.PARSED_BYTES) {
            throw Limits.exceeded(
                    manifest.place(), "the parsed text, in this Java heap,", Limits.PARSED_BYTES, "bytes");
        }
    }

    /** Counts an object, whether or not it is a good one. */
    void count(Place place) {
        if (objects.incrementAndGet() > Limits.OBJECTS) {
            throw Limits.exceeded(place, "the payload", Limits.OBJECTS, "objects");
        }
    }

    int values() {
        return values.intValue();
    }

    void stop() {
        spent.set(true);
    }

    boolean spent() {
        return spent.get();
    }
}
