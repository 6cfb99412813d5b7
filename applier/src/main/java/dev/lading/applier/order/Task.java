package dev.lading.applier.order;

import dev.lading.payload.ObjectId;

/** A node of a rollout's graph. */
public sealed interface Task {
    /** A task that concerns one object. */
    sealed interface OnObject extends Task {
        ObjectId id();
    }

    /** Makes the cluster hold what the manifest says, which for one marked for deletion is nothing. */
    record Apply(ObjectId id) implements OnObject {}

    record Await(ObjectId id) implements OnObject {}

    /** Deletes an object that has left the release, and waits until it is gone. */
    record Prune(ObjectId id) implements OnObject {}

    record LevelEnd(int level) implements Task {}

    /** Joins many tasks to many without an edge for each pair. */
    record Milestone(String name) implements Task {}

    default String label() {
        return switch (this) {
            case Apply(var id) -> "apply " + id;
            case Await(var id) -> "wait for " + id;
            case Prune(var id) -> "prune " + id;
            case LevelEnd(var level) -> "end of level " + level;
            case Milestone(var name) -> name;
        };
    }
}
