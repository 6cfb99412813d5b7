package dev.lading.registry.graph;

import dev.lading.payload.SemVer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A node of the graph: a version and the image that holds it. */
public record GraphRelease(SemVer version, String image, Map<String, String> metadata) {
    private static final Pattern COMMA = Pattern.compile(",");

    public GraphRelease {
        metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    }

    /** The version as text, by which a graph knows it. */
    public String name() {
        return version.toString();
    }

    /** The release notes' address, or empty. */
    public String url() {
        return metadata.getOrDefault("url", "");
    }

    /** Sorted. A release that lists none is in every channel. */
    public List<String> channels() {
        return COMMA.splitAsStream(metadata.getOrDefault("io.openshift.upgrades.graph.release.channels", ""))
                .map(String::strip)
                .filter(channel -> !channel.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    boolean isIn(String channel) {
        return channels().isEmpty() || channels().contains(channel);
    }
}
