package dev.lading.cli.flags;

import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.options.Check;
import dev.lading.applier.options.Options;
import dev.lading.cli.terminal.Terminal;
import dev.lading.registry.Loaded;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.registry.VerificationException;
import dev.lading.registry.image.ImageRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a payload is fetched, and who must have signed it. */
public final class SourceFlags {
    public static final String PAYLOAD = "A directory, a file, a tar, oci://HOST/NAME:TAG, or - for standard input.";

    /** A payload that is being read, and the options to use it with. */
    public record Opened(Supplier<Loaded> payload, Options options) {}

    private final Terminal terminal;

    @Mixin
    private RegistryFlags registry;

    @Option(names = "--key", paramLabel = "FILE", description = "Accept only a release that this cosign key signed.")
    private List<Path> keys = new ArrayList<>();

    public SourceFlags(Terminal terminal) {
        this.terminal = terminal;
    }

    public SourceOptions options() {
        return registry.options().withKeys(keys);
    }

    /** With the cluster profile that templates are to see. */
    public SourceOptions options(Options release) {
        SourceOptions options = options();
        return options.withRead(
                options.read().withClusterProfile(release.choices().profile().clusterProfile()));
    }

    /** Reads in the background, unless a waived signature may have to go into the options first. */
    public Opened open(String location, Options options) {
        SourceOptions source = options(options);
        Supplier<Loaded> payload = Concurrently.start(() -> Sources.open(location, source, terminal.in()));
        if (keys.isEmpty() || !options.waivers().contains(Check.SIGNATURE)) {
            return new Opened(payload, options);
        }
        try {
            var _ = payload.get();
            return new Opened(payload, options);
        } catch (VerificationException e) {
            String refused = e.image().isEmpty() ? location : ImageRef.SCHEME + e.image();
            String risk = "Waived " + Check.SIGNATURE + ": " + e.getMessage();
            terminal.warn(risk);
            return new Opened(
                    Concurrently.start(() -> Sources.open(refused, source.withKeys(List.of()), terminal.in())),
                    options.toBuilder().acceptRisks(List.of(risk)).build());
        }
    }
}
