package dev.lading.payload.convert;

import dev.lading.payload.Finding;
import dev.lading.payload.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A manifest as it is to be sent. A refused one comes back as it was, with an error among the findings.
 *
 * @param from the original apiVersion; null when the manifest is unchanged
 */
public record Conversion(Manifest manifest, @Nullable String from, List<Finding> findings) {
    static Conversion unchanged(Manifest manifest) {
        return new Conversion(manifest, null, List.of());
    }
}
