package dev.lading.payload.convert;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One version of a built-in kind, served by default from Kubernetes 1.{@code since} and gone in 1.{@code removed}.
 *
 * @param up rewrites a manifest of this version for the kind's stable version
 * @param down rewrites a manifest of the stable version for this one; null when nothing is converted to this version
 */
record ApiVersion(
        String name,
        int since,
        int removed,
        Consumer<Draft> up,
        @Nullable Consumer<Draft> down) {
    static final int NEVER = Integer.MAX_VALUE;
    static final Consumer<Draft> SAME_FIELDS = _ -> {};

    static ApiVersion stable(String name) {
        return stable(name, 0);
    }

    static ApiVersion stable(String name, int since) {
        return new ApiVersion(name, since, NEVER, SAME_FIELDS, SAME_FIELDS);
    }

    static ApiVersion old(String name, int removed) {
        return old(name, removed, SAME_FIELDS);
    }

    static ApiVersion old(String name, int removed, Consumer<Draft> up) {
        return new ApiVersion(name, 0, removed, up, null);
    }

    /** An alpha or beta version that servers leave switched off. */
    static ApiVersion optIn(String name, Consumer<Draft> up) {
        return old(name, 0, up);
    }

    boolean servedIn(int minor) {
        return since <= minor && minor < removed;
    }
}
