package dev.lading.payload.select;

import dev.lading.payload.Manifest;
import java.util.Set;

/**
 * A manifest that is left out, and why.
 *
 * @param missingCapabilities not empty only when enabling these would include it
 */
public record Exclusion(Manifest manifest, String reason, Set<String> missingCapabilities) {}
