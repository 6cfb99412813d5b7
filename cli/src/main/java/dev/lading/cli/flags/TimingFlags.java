package dev.lading.cli.flags;

import dev.lading.applier.options.Options;
import dev.lading.cli.exit.CommandException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a writer waits, and is waited for. */
public final class TimingFlags {
    @Option(names = "--timeout", paramLabel = "DURATION", description = "Such as 90s or 1h. Default: 30m.")
    private @Nullable Duration timeout;

    @Option(
            names = "--lease-duration",
            paramLabel = "DURATION",
            description = "How long a writer that died keeps others out. Default: 15s.")
    private @Nullable Duration leaseDuration;

    public Options addTo(Options options) {
        return CommandException.checkingUsage(() -> options.toBuilder()
                .timeout(Objects.requireNonNullElse(timeout, options.timeout()))
                .leaseDuration(Objects.requireNonNullElse(leaseDuration, options.leaseDuration()))
                .build());
    }
}
