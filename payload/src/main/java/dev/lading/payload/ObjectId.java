package dev.lading.payload;

import java.util.Comparator;
import tools.jackson.databind.JsonNode;

/** What makes two manifests the same object. The namespace is empty for a cluster-scoped one. */
public record ObjectId(String group, String kind, String namespace, String name) implements Comparable<ObjectId> {
    private static final Comparator<ObjectId> ORDER = Comparator.comparing(ObjectId::group)
            .thenComparing(ObjectId::kind)
            .thenComparing(ObjectId::namespace)
            .thenComparing(ObjectId::name);

    public static ObjectId of(GroupKind kind, String namespace, String name) {
        return new ObjectId(kind.group(), kind.kind(), namespace, name);
    }

    public static ObjectId of(JsonNode object) {
        return of(GroupKind.of(Json.text(object, "/apiVersion"), Json.text(object, "/kind")), object);
    }

    /** For list items and metadata-only replies, which do not carry their own kind. */
    public static ObjectId of(GroupKind kind, JsonNode object) {
        return of(kind, Json.text(object, "/metadata/namespace"), Json.text(object, "/metadata/name"));
    }

    public GroupKind groupKind() {
        return new GroupKind(group, kind);
    }

    public boolean is(GroupKind other) {
        return kind.equals(other.kind()) && group.equals(other.group());
    }

    @Override
    public int compareTo(ObjectId other) {
        return ORDER.compare(this, other);
    }

    /** {@code Deployment dns/resolver}, as people read it. */
    @Override
    public String toString() {
        return kind + " " + (namespace.isEmpty() ? name : namespace + "/" + name);
    }
}
