package dev.lading.payload;

import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * One object of a payload. Never change {@code tree}; use {@link #edit}.
 *
 * <p>CRD schemas are most of a payload's bytes and are seldom looked into, so in {@code tree} each
 * {@code openAPIV3Schema} may be an opaque leaf of ready-made JSON. {@link #expanded} opens them.
 *
 * @param id the tree's identity, kept because every rule asks for it
 */
public record Manifest(Place place, ObjectNode tree, ObjectId id) {
    public Manifest(Place place, ObjectNode tree) {
        this(place, tree, ObjectId.of(tree));
    }

    public String apiVersion() {
        return Json.text(tree, "/apiVersion");
    }

    /** The annotation's value; empty when absent. */
    public String annotation(String key) {
        return Json.annotation(tree, key);
    }

    public Manifest edit(Consumer<ObjectNode> change) {
        ObjectNode copy = tree.deepCopy();
        change.accept(copy);
        return new Manifest(place, copy);
    }

    public byte[] json() {
        return Json.MAPPER.writeValueAsBytes(tree);
    }

    /** A copy of the whole tree, schemas included, that the caller may change. */
    public ObjectNode expanded() {
        return (ObjectNode) Json.MAPPER.readTree(json());
    }

    /** Leaves the body out, because it may be a Secret's. */
    @Override
    public String toString() {
        return id() + " (" + place + ")";
    }
}
