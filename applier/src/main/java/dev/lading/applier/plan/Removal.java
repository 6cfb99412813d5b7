package dev.lading.applier.plan;

import dev.lading.applier.order.Pruned;
import dev.lading.applier.state.Entry;
import dev.lading.payload.ObjectId;

/** The plan for one object that the inventory has and the payload does not. The uid is empty when it was not seen. */
public record Removal(Entry entry, Fate fate, String reason, String uid) {
    public enum Fate {
        PRUNE,
        /** It stays, and is listed until {@code lading prune} deletes it. */
        LEAVE,
        /** It is gone, or is someone else's, so only its entry goes. */
        FORGET,
        /** It could not be read, so a later run decides. */
        POSTPONE
    }

    public Pruned pruned() {
        return new Pruned(id(), entry.level());
    }

    public ObjectId id() {
        return entry.id();
    }
}
