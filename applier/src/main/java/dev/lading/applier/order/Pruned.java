package dev.lading.applier.order;

import dev.lading.payload.ObjectId;

/**
 * An object to delete, with the level at which it was last applied.
 *
 * @param first whether it goes before the rollout, which it could stand in the way of
 */
public record Pruned(ObjectId id, int level, boolean first) {}
