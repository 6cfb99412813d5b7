package dev.lading.cli.flags;

import dev.lading.cli.terminal.Terminal;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.SourceOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach a registry, and where to keep what was read. */
public final class RegistryFlags {
    private final Map<String, String> environment;

    @Option(
            names = "--registry-config",
            paramLabel = "FILE",
            description = "A Docker config or pull secret. Default: Docker's own.")
    private @Nullable Path config;

    @Option(
            names = "--registry-ca",
            paramLabel = "FILE",
            description = "More PEM certificates to trust for registries.")
    private @Nullable Path authority;

    public RegistryFlags(Terminal terminal) {
        this.environment = terminal.environment();
    }

    /** The same folder as the launcher's. */
    public static Path cacheFolder(Map<String, String> environment) {
        Function<String, Optional<Path>> variable = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
        Path home = variable.apply("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
        return variable.apply("LADING_CACHE_DIR")
                .orElseGet(() -> variable.apply("XDG_CACHE_HOME")
                        .orElse(home.resolve(".cache"))
                        .resolve("lading"));
    }

    public SourceOptions options() {
        boolean caches = Set.of("", "0").contains(environment.getOrDefault("LADING_NO_PARSE_CACHE", ""));
        return SourceOptions.defaults()
                .withRead(ReadOptions.defaults().withCache(caches ? cacheFolder(environment) : null))
                .withRegistryConfig(config)
                .withRegistryCa(authority)
                .withEnvironment(environment);
    }
}
