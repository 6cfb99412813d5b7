package dev.lading.registry;

import dev.lading.payload.read.ReadOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach and whom to trust. The files are read on every use, so a mounted Secret may rotate.
 *
 * @param read its cache folder, if any, also keeps pulled layers
 * @param keys PEM public keys; with any, only a release signed by one of them is opened
 * @param registryCa PEM certificates to trust beside the Java runtime's
 * @param registryConfig a Docker config or pull secret; null for the user's own
 * @param timeout for all the requests of one call together
 */
public record SourceOptions(
        ReadOptions read,
        List<Path> keys,
        @Nullable Path registryCa,
        @Nullable Path registryConfig,
        Map<String, String> environment,
        Duration timeout) {
    public SourceOptions {
        keys = List.copyOf(keys);
        environment = Map.copyOf(environment);
    }

    public static SourceOptions defaults() {
        return new SourceOptions(
                ReadOptions.defaults(), List.of(), null, null, System.getenv(), Duration.ofMinutes(10));
    }

    public SourceOptions withRead(ReadOptions value) {
        return new SourceOptions(value, keys, registryCa, registryConfig, environment, timeout);
    }

    public SourceOptions withKeys(List<Path> value) {
        return new SourceOptions(read, value, registryCa, registryConfig, environment, timeout);
    }

    public SourceOptions withRegistryCa(@Nullable Path value) {
        return new SourceOptions(read, keys, value, registryConfig, environment, timeout);
    }

    public SourceOptions withRegistryConfig(@Nullable Path value) {
        return new SourceOptions(read, keys, registryCa, value, environment, timeout);
    }

    public SourceOptions withEnvironment(Map<String, String> value) {
        return new SourceOptions(read, keys, registryCa, registryConfig, value, timeout);
    }

    public SourceOptions withTimeout(Duration value) {
        return new SourceOptions(read, keys, registryCa, registryConfig, environment, value);
    }

    /** Leaves out the environment, which holds secrets. */
    @Override
    public String toString() {
        return "SourceOptions[keys=" + keys + "]";
    }
}
