package dev.lading.cli.offline;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.options.Options;
import dev.lading.cli.flags.ReleaseFlags;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.payload.KubeVersion;
import dev.lading.payload.convert.ServedApis;
import dev.lading.payload.select.Exclusion;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A payload, as an empty cluster of some version would get it. */
final class OfflinePayload {
    @Parameters(paramLabel = "PAYLOAD", description = SourceFlags.PAYLOAD)
    private String location;

    @Option(
            names = "--kube-version",
            paramLabel = "VERSION",
            description = "The Kubernetes to convert old APIs for, such as 1.21. Default: the newest.")
    private @Nullable KubeVersion kubernetes;

    @Mixin
    private ReleaseFlags release;

    @Mixin
    private SourceFlags source;

    /** Needs no valid payload, since it explains why one is empty. */
    List<Exclusion> exclusions() {
        Options options = release.options();
        return Desired.exclusions(
                source.open(location, options).payload().get().payload(),
                options.choices().profile());
    }

    Desired desired() {
        Options options = release.options();
        ServedApis served = kubernetes == null ? ServedApis.current() : ServedApis.of(kubernetes);
        return Desired.of(
                source.open(location, options).payload().get(), options, Surroundings.offline(options, served));
    }
}
