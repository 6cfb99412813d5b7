package dev.lading.payload;

/** The annotations that payload authors write. docs/annotations.md explains each. */
public final class Annotations {
    public static final String RUN_LEVEL = "lading.dev/run-level";
    public static final String COMPONENT = "lading.dev/component";
    public static final String DEPENDS_ON = "lading.dev/depends-on";
    public static final String READY_WHEN = "lading.dev/ready-when";
    public static final String INSTANCES_READY_WHEN = "lading.dev/instances-ready-when";
    public static final String WAIT = "lading.dev/wait";
    public static final String TIMEOUT = "lading.dev/timeout";
    public static final String IGNORE_FIELDS = "lading.dev/ignore-fields";
    public static final String RECREATE = "lading.dev/recreate";
    public static final String KEEP = "lading.dev/keep";

    public static final String CREATE_ONLY = "release.openshift.io/create-only";
    public static final String DELETE = "release.openshift.io/delete";
    public static final String FEATURE_SET = "release.openshift.io/feature-set";
    public static final String FEATURE_GATE = "release.openshift.io/feature-gate";
    public static final String MAJOR_VERSION = "release.openshift.io/major-version";
    public static final String CAPABILITY = "capability.openshift.io/name";
    public static final String INCLUDE_PREFIX = "include.release.openshift.io/";
    public static final String EXCLUDE_PREFIX = "exclude.release.openshift.io/";
    public static final String INJECT_PROXY = "config.openshift.io/inject-proxy";

    private Annotations() {}
}
