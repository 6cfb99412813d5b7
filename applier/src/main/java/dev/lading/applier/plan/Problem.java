package dev.lading.applier.plan;

import dev.lading.applier.desired.Target;
import dev.lading.applier.options.Check;
import dev.lading.payload.ObjectId;
import org.jspecify.annotations.Nullable;

/** Something that a check found. The object and its place are missing when it is about the release as a whole. */
public record Problem(Check check, @Nullable ObjectId object, String place, String message) {
    public static Problem of(Check check, String message) {
        return new Problem(check, null, "", message);
    }

    public static Problem of(Check check, Target target, String message) {
        return new Problem(check, target.id(), target.manifest().place().toString(), message);
    }

    @Override
    public String toString() {
        return "[" + check + "] " + (object == null ? "" : object + " (" + place + "): ") + message;
    }
}
