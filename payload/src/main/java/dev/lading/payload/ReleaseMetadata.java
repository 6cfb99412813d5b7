package dev.lading.payload;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A payload's {@code release-metadata} file. */
public record ReleaseMetadata(String version, List<String> previous, List<String> next, Map<String, String> metadata) {
    public ReleaseMetadata {
        previous = List.copyOf(previous);
        next = List.copyOf(next);
        metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    }
}
