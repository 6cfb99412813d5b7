package dev.lading.taskgraph;

/** Why a run ended. */
public enum Ending {
    /** Every task is done. */
    SUCCEEDED,
    /** Some tasks failed, and all that did not depend on them are done. */
    FAILED,
    TIMED_OUT,
    /** The run was cancelled, or its thread interrupted. */
    CANCELLED
}
