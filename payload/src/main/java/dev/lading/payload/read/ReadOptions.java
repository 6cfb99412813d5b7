package dev.lading.payload.read;

import dev.lading.payload.select.Profile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * @param releaseImage the value of {@code .ReleaseImage} in templates
 * @param clusterProfile the value of {@code .ClusterProfile} in templates
 * @param cache a folder that keeps parsed documents between runs; null for none
 */
public record ReadOptions(
        String releaseImage,
        String clusterProfile,
        @Nullable Path cache) {
    public static ReadOptions defaults() {
        return new ReadOptions("", Profile.DEFAULT_CLUSTER_PROFILE, null);
    }

    public ReadOptions withReleaseImage(String value) {
        return new ReadOptions(value, clusterProfile, cache);
    }

    public ReadOptions withClusterProfile(String value) {
        return new ReadOptions(releaseImage, value, cache);
    }

    public ReadOptions withCache(@Nullable Path value) {
        return new ReadOptions(releaseImage, clusterProfile, value);
    }
}
