package dev.lading.applier.fields;

import dev.lading.payload.FieldPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What the API server's pruning would take from stored custom resources under a CRD's schema. */
public final class SchemaLoss {
    private static final Set<String> OBJECT_HEADER = Set.of("apiVersion", "kind", "metadata");

    private SchemaLoss() {}

    /** The paths of the instance's fields that the schema does not keep. An absent schema keeps everything. */
    public static List<String> lostFields(JsonNode openApiV3Schema, JsonNode instance) {
        List<String> lost = new ArrayList<>();
        collect(Shape.root(openApiV3Schema), instance, "", lost);
        return lost;
    }

    /** False when the new schema keeps all that the old one could have stored, so that no instance need be read. */
    public static boolean mayLose(JsonNode oldSchema, JsonNode newSchema) {
        return loses(Shape.root(oldSchema), Shape.root(newSchema));
    }

    private static void collect(Shape shape, JsonNode value, String path, List<String> lost) {
        if (shape.keepsAll()) {
            return;
        }
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            collect(shape.items(), value.path(i), path + "[" + i + "]", lost);
        }
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            String child = FieldPath.child(path, field.getKey());
            shape.field(field.getKey())
                    .ifPresentOrElse(kept -> collect(kept, field.getValue(), child, lost), () -> lost.add(child));
        }
    }

    private static boolean loses(Shape old, Shape next) {
        if (next.keepsAll() || old.keepsNoField()) {
            return false;
        }
        Set<String> names = new HashSet<>(old.names());
        names.addAll(next.names());
        return names.stream().anyMatch(name -> losesField(old.field(name), next.field(name)))
                || losesField(old.otherField(), next.otherField())
                || (old.mayBeList() && loses(old.items(), next.items()));
    }

    private static boolean losesField(Optional<Shape> old, Optional<Shape> next) {
        return old.isPresent() && (next.isEmpty() || loses(old.get(), next.get()));
    }

    /**
     * A place in a schema.
     *
     * @param open whether fields that the schema does not name are kept here
     * @param resource whether a whole object stands here, whose header is always kept
     */
    private record Shape(JsonNode schema, boolean open, boolean resource) {
        private static final Shape ANYTHING = new Shape(MissingNode.getInstance(), true, false);

        static Shape root(JsonNode schema) {
            JsonNode opened = Trees.open(schema);
            return opened.isObject() ? new Shape(opened, of(opened, false).open(), true) : ANYTHING;
        }

        static Shape of(JsonNode schema, boolean insideOpenList) {
            return new Shape(
                    schema,
                    insideOpenList
                            || schema.path("x-kubernetes-preserve-unknown-fields")
                                    .booleanValue(false),
                    schema.path("x-kubernetes-embedded-resource").booleanValue(false));
        }

        boolean keepsAll() {
            return open && !schema.isObject();
        }

        boolean keepsNoField() {
            return !open && !schema.isObject();
        }

        boolean mayBeList() {
            return schema.path("type").stringValue("array").equals("array");
        }

        Set<String> names() {
            Set<String> names = new HashSet<>(schema.path("properties").propertyNames());
            if (resource) {
                names.addAll(OBJECT_HEADER);
            }
            return names;
        }

        /** Empty when the field is pruned. */
        Optional<Shape> field(String name) {
            if (resource && OBJECT_HEADER.contains(name)) {
                return Optional.of(ANYTHING);
            }
            JsonNode property = schema.path("properties").path(name);
            return property.isObject() ? Optional.of(of(property, false)) : otherField();
        }

        Optional<Shape> otherField() {
            if (schema.hasNonNull("additionalProperties")) {
                return Optional.of(of(schema.path("additionalProperties"), false));
            }
            return open ? Optional.of(ANYTHING) : Optional.empty();
        }

        Shape items() {
            return of(schema.path("items"), open);
        }
    }
}
