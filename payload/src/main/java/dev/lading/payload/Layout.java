package dev.lading.payload;

/** How a payload's files are arranged, which decides whose rules apply to it. */
public enum Layout {
    /** Manifests in any folders. */
    PLAIN,
    /** {@code manifests/} and {@code release-manifests/}, as the cluster-version operator reads them. */
    OPENSHIFT
}
