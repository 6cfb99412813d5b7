package dev.lading.payload;

/** A kind of object, whatever its API version. The core group is the empty string. */
public record GroupKind(String group, String kind) {
    public static GroupKind of(String apiVersion, String kind) {
        return new GroupKind(apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))), kind);
    }

    @Override
    public String toString() {
        return group.isEmpty() ? kind : kind + "." + group;
    }
}
