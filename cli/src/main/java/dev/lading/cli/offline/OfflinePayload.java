package dev.lading.cli.offline;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.options.Options;
import dev.lading.cli.flags.ReleaseFlags;
import dev.lading.cli.flags.SourceFlags;
import dev.lading.payload.Finding;
import dev.lading.payload.KubeVersion;
import dev.lading.payload.PayloadException;
import dev.lading.payload.convert.ServedApis;
import dev.lading.payload.select.Exclusion;
import dev.lading.registry.Loaded;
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
        return Desired.exclusions(load().payload(), release.options().choices().profile());
    }

    /** @param warnings each at the line of its field */
    record Checked(Desired desired, List<Finding> warnings) {}

    Desired desired() {
        return desired(load());
    }

    Checked checked() {
        Loaded loaded = load();
        Desired desired = desired(loaded);
        return new Checked(desired, loaded.payload().fields().locate(desired.warnings()));
    }

    private Loaded load() {
        return source.open(location, release.options()).payload().get();
    }

    private Desired desired(Loaded loaded) {
        Options options = release.options();
        ServedApis served = kubernetes == null ? ServedApis.current() : ServedApis.of(kubernetes);
        try {
            return Desired.of(loaded, options, Surroundings.offline(options, served));
        } catch (PayloadException e) {
            throw new PayloadException(loaded.payload().fields().locate(e.findings()));
        }
    }
}
