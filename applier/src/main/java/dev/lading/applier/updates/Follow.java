package dev.lading.applier.updates;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Whether a release moves along its channel without being asked for a version. */
public enum Follow {
    OFF,
    /** Each step waits for an approval. */
    MANUAL,
    AUTOMATIC;

    public static Optional<Follow> named(String name) {
        return Arrays.stream(values())
                .filter(mode -> mode.toString().equals(name))
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
