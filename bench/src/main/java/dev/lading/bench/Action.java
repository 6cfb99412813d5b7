package dev.lading.bench;

/** What a scenario times. */
enum Action {
    APPLY,
    /** An apply that waits for health; the figure is the longest pause between two levels. */
    APPLY_LEVELS,
    PLAN,
    STATUS,
    VALIDATE,
    RENDER,
    HELP;

    boolean needsServer() {
        return this != VALIDATE && this != RENDER && this != HELP;
    }
}
