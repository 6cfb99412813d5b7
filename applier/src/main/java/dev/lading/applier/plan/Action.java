package dev.lading.applier.plan;

import java.util.Locale;

/** What a run does about one object of the payload. */
public enum Action {
    CREATE,
    /** The payload changed. */
    UPDATE,
    /** The cluster changed. */
    REPAIR,
    /** It exists, and the release has no record of it. */
    ADOPT,
    /** It is deleted and created again, because what changed cannot be updated. */
    RECREATE,
    /** Its manifest is annotated for deletion, or it is an unfinished Job of another version that nothing replaces. */
    DELETE,
    UNCHANGED,
    /** It is neither written nor checked: a create-only object that exists, or a Job that has run. */
    KEEP,
    /** {@code spec.overrides} takes it out of Lading's hands. */
    UNMANAGED;

    public boolean writes() {
        return this != UNCHANGED && this != KEEP && this != UNMANAGED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
