package dev.lading.payload.read;

import dev.lading.payload.Finding;
import dev.lading.payload.Manifest;
import java.util.List;

/** What one section of a file holds. */
record Parsed(List<Manifest> manifests, List<Finding> findings) {
    static Parsed failed(List<Finding> findings) {
        return new Parsed(List.of(), findings);
    }
}
