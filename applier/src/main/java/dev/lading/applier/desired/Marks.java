package dev.lading.applier.desired;

import dev.lading.payload.Json;
import tools.jackson.databind.JsonNode;

/** The labels and annotations that Lading puts on the objects it applies. */
public final class Marks {
    /** The owner mark: a label naming the release. Alone it authorises nothing, since others may copy it. */
    public static final String RELEASE = "lading.dev/release";

    /** On a Job: a hash of its spec, by which one run is told from another. */
    public static final String JOB_CONTENT = "lading.dev/job-content";

    /** On a ClusterOperator: the versions that its manifest's status expects. */
    public static final String EXPECTED_VERSIONS = "lading.dev/expected-versions";

    private Marks() {}

    public static String selector(String release) {
        return RELEASE + "=" + release;
    }

    /** The release that the live object says it belongs to; empty for none. */
    public static String owner(JsonNode live) {
        return Json.label(live, RELEASE);
    }
}
