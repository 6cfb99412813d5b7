package dev.lading.bench.faults;

/** What must hold after every run. */
enum Invariant {
    SAME_RESULT("the result equals an undisturbed run's"),
    PLANNED_DELETIONS("nothing is deleted that the plan did not list"),
    USERS_OBJECTS("users' objects are untouched"),
    LEVEL_ORDER("no level is written while an earlier one holds it"),
    JOB_ONCE("no finished Job runs again"),
    PERCENTAGE("the percentage never falls"),
    COMPLETION("Completed is never early"),
    FENCING("a writer that has lost its Lease stops"),
    SECRECY("Secret values appear nowhere"),
    ENDING("each process ends in time, as the fault calls for");

    /** One breach. */
    record Violation(Invariant invariant, String detail) {}

    private final String promise;

    Invariant(String promise) {
        this.promise = promise;
    }

    String promise() {
        return promise;
    }

    Violation brokenBy(String detail) {
        return new Violation(this, detail);
    }
}
