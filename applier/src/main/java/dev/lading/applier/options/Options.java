package dev.lading.applier.options;

import dev.lading.applier.fields.ManagedFields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The settings of one run.
 *
 * @param name the release, and its ClusterVersion
 * @param namespace for manifests that name none; empty means the one used before, or else the context's
 * @param releaseVersion for a payload without {@code release-metadata}; empty derives one from the content
 * @param waits whether to wait for readiness
 * @param oldManagers whose fields become Lading's when it adopts an object
 * @param removesHandEdits whether to remove fields that were added with an interactive tool
 * @param acceptedRisks lines for the history entry, beside the waivers
 */
public record Options(
        String name,
        String namespace,
        String releaseVersion,
        Choices choices,
        Set<Check> waivers,
        boolean waits,
        Duration timeout,
        Duration leaseDuration,
        Set<String> oldManagers,
        boolean removesHandEdits,
        List<String> acceptedRisks) {
    public static final String DEFAULT_NAME = "version";

    private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");
    private static final Pattern VERSION = Pattern.compile("[0-9A-Za-z][0-9A-Za-z._+-]{0,127}");

    /** @throws IllegalArgumentException naming the setting that is wrong */
    public Options {
        require(
                DNS_LABEL.matcher(name).matches(),
                "the release name must be 1 to 63 lower-case letters, digits or hyphens");
        require(
                namespace.isEmpty() || DNS_LABEL.matcher(namespace).matches(),
                "the namespace must be 1 to 63 lower-case letters, digits or hyphens");
        require(
                releaseVersion.isEmpty() || VERSION.matcher(releaseVersion).matches(),
                "the release version must be up to 128 letters, digits or any of . _ + -");
        require(timeout.isPositive(), "the timeout must be more than zero");
        require(leaseDuration.toSeconds() >= 2, "the lease duration must be at least 2s");
        waivers = Set.copyOf(waivers);
        oldManagers = Set.copyOf(oldManagers);
        acceptedRisks = List.copyOf(acceptedRisks);
    }

    public static Options defaults() {
        return builder().build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        return builder()
                .name(name)
                .namespace(namespace)
                .releaseVersion(releaseVersion)
                .choices(choices)
                .waive(waivers)
                .waits(waits)
                .timeout(timeout)
                .leaseDuration(leaseDuration)
                .adoptFrom(oldManagers)
                .removesHandEdits(removesHandEdits)
                .acceptRisks(acceptedRisks);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }

    public static final class Builder {
        private final Set<Check> waivers = new HashSet<>();
        private final Set<String> oldManagers = new HashSet<>(ManagedFields.DEFAULT_OLD_MANAGERS);
        private final List<String> acceptedRisks = new ArrayList<>();
        private String name = DEFAULT_NAME;
        private String namespace = "";
        private String releaseVersion = "";
        private Choices choices = Choices.NONE;
        private boolean waits = true;
        private Duration timeout = Duration.ofMinutes(30);
        private Duration leaseDuration = Duration.ofSeconds(15);
        private boolean removesHandEdits;

        private Builder() {}

        public Builder name(String value) {
            name = value;
            return this;
        }

        public Builder namespace(String value) {
            namespace = value;
            return this;
        }

        public Builder releaseVersion(String value) {
            releaseVersion = value;
            return this;
        }

        public Builder choices(Choices value) {
            choices = value;
            return this;
        }

        public Builder waits(boolean value) {
            waits = value;
            return this;
        }

        public Builder timeout(Duration value) {
            timeout = value;
            return this;
        }

        public Builder leaseDuration(Duration value) {
            leaseDuration = value;
            return this;
        }

        public Builder removesHandEdits(boolean value) {
            removesHandEdits = value;
            return this;
        }

        public Builder waive(Collection<Check> checks) {
            waivers.addAll(checks);
            return this;
        }

        public Builder adoptFrom(Collection<String> managers) {
            oldManagers.addAll(managers);
            return this;
        }

        public Builder acceptRisks(Collection<String> lines) {
            acceptedRisks.addAll(lines);
            return this;
        }

        public Options build() {
            return new Options(
                    name,
                    namespace,
                    releaseVersion,
                    choices,
                    waivers,
                    waits,
                    timeout,
                    leaseDuration,
                    oldManagers,
                    removesHandEdits,
                    acceptedRisks);
        }
    }
}
