package dev.lading.applier.updates;

import java.util.Locale;

/** Whether a release moves along its channel without being asked for a version. */
public enum Follow {
    OFF,
    /** Each step waits for an approval. */
    MANUAL,
    AUTOMATIC;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
