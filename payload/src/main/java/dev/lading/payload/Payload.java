package dev.lading.payload;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every manifest of a release in file order, before selection. */
public record Payload(
        Layout layout,
        @Nullable ReleaseMetadata metadata,
        List<Manifest> manifests,
        List<Finding> warnings,
        FieldLocator fields) {
    public Payload {
        manifests = List.copyOf(manifests);
        warnings = List.copyOf(warnings);
    }
}
