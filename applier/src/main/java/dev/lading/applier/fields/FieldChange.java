package dev.lading.applier.fields;

import org.jspecify.annotations.Nullable;

/** One field that differs. Values are JSON on one line, clipped or masked, and null where the field is absent. */
public record FieldChange(
        String path, @Nullable String before, @Nullable String after) {}
