package dev.lading.cli.flags;

import dev.lading.applier.options.Choices;
import dev.lading.applier.options.Options;
import dev.lading.cli.exit.CommandException;
import dev.lading.payload.select.Profile;
import java.util.HashSet;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a payload is installed as, and which of its manifests count. */
public final class ReleaseFlags {
    @Mixin
    private NameFlag name;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "For manifests that name none. Default: as before, or the context's.")
    private String namespace = "";

    @Option(
            names = "--release-version",
            paramLabel = "VERSION",
            description = "For a payload without release-metadata. Default: from its content.")
    private String releaseVersion = "";

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description =
                    "The cluster profile that selects manifests. Default: " + Profile.DEFAULT_CLUSTER_PROFILE + ".")
    private String profile = "";

    @Option(
            names = "--exclude",
            paramLabel = "ID",
            description = "Leave out manifests annotated exclude.release.openshift.io/ID.")
    private String exclude = "";

    @Option(names = "--feature-set", paramLabel = "NAME", description = "Such as TechPreviewNoUpgrade.")
    private String featureSet = "";

    @Option(names = "--feature-gate", paramLabel = "NAME", split = ",", description = "An enabled feature gate.")
    private Set<String> featureGates = new HashSet<>();

    @Option(
            names = "--baseline-capabilities",
            paramLabel = "SET",
            description = "The capabilities to start from, such as None or vCurrent.")
    private String baseline = "";

    @Option(names = "--capability", paramLabel = "NAME", split = ",", description = "One more capability to enable.")
    private Set<String> capabilities = new HashSet<>();

    public Options options() {
        return CommandException.checkingUsage(() -> name.options().toBuilder()
                .namespace(namespace)
                .releaseVersion(releaseVersion)
                .choices(new Choices(profile, exclude, featureSet, featureGates, baseline, capabilities))
                .build());
    }
}
