package dev.lading.applier.order;

import dev.lading.payload.ObjectId;

/** An object to delete, with the level at which it was last applied. */
public record Pruned(ObjectId id, int level) {}
