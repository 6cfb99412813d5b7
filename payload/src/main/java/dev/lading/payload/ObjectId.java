package dev.lading.payload;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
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
        return of(GroupKind.of(text(object, "apiVersion"), text(object, "kind")), object);
    }

    /** For list items and metadata-only replies, which do not carry their own kind. */
    public static ObjectId of(GroupKind kind, JsonNode object) {
        JsonNode metadata = object.path("metadata");
        return of(kind, text(metadata, "namespace"), text(metadata, "name"));
    }

    public GroupKind groupKind() {
        return new GroupKind(group, kind);
    }

    public boolean is(GroupKind other) {
        return kind.equals(other.kind()) && group.equals(other.group());
    }

    /** Written out, since identities key most maps and a record's own methods are slow in a short run. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectId id
                && name.equals(id.name)
                && namespace.equals(id.namespace)
                && kind.equals(id.kind)
                && group.equals(id.group);
    }

    @Override
    public int hashCode() {
        return ((group.hashCode() * 31 + kind.hashCode()) * 31 + namespace.hashCode()) * 8191 + name.hashCode();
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

    private static String text(JsonNode node, String field) {
        return node.path(field).stringValue("");
    }
}
