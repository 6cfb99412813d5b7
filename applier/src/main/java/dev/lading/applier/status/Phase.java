package dev.lading.applier.status;

/** What kind of run a {@link Progress} describes. */
public enum Phase {
    INSTALLING,
    UPGRADING,
    RECONCILING
}
