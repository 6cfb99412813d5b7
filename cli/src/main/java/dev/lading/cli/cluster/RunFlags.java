package dev.lading.cli.cluster;

import dev.lading.cli.flags.ClusterFlags;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.flags.ReleaseFlags;
import dev.lading.cli.flags.RolloutFlags;
import dev.lading.cli.flags.SourceFlags;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What {@code plan} and {@code apply} both take, so that one previews the other. */
final class RunFlags {
    @Parameters(paramLabel = "PAYLOAD", description = SourceFlags.PAYLOAD)
    private String payload;

    @Mixin
    ClusterFlags cluster;

    @Mixin
    OutputFlag output;

    @Mixin
    private RolloutFlags rollout;

    @Mixin
    private ReleaseFlags release;

    @Mixin
    private SourceFlags source;

    SourceFlags.Opened open() {
        return source.open(payload, rollout.addTo(release.options()));
    }
}
