package dev.lading.payload;

import org.jspecify.annotations.Nullable;

/** A kind of object, whatever its API version. The core group is the empty string. */
public record GroupKind(String group, String kind) {
    public static GroupKind of(String apiVersion, String kind) {
        return new GroupKind(apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))), kind);
    }

    /** Written out for speed, as in {@link ObjectId}. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GroupKind same && kind.equals(same.kind) && group.equals(same.group);
    }

    @Override
    public int hashCode() {
        return group.hashCode() * 31 + kind.hashCode();
    }

    @Override
    public String toString() {
        return group.isEmpty() ? kind : kind + "." + group;
    }
}
