package dev.lading.registry;

import static dev.lading.registry.Fixtures.configMap;
import static dev.lading.registry.TokenRegistry.SECRET;
import static dev.lading.registry.TokenRegistry.USER;

import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A test with a {@link TokenRegistry} of its own, and options that log in there. */
@Timeout(120)
abstract class TokenRegistryTest {
    static final Authority AUTHORITY = new Authority();

    @TempDir
    Path folder;

    @AutoClose
    TokenRegistry registry;

    SourceOptions options;

    @BeforeEach
    void listen() throws IOException {
        registry = new TokenRegistry(AUTHORITY);
        options = new Fixtures(folder)
                .options()
                .withRegistryCa(Files.writeString(folder.resolve("ca.crt"), Pem.of(AUTHORITY.certificate())));
        configure("{'auths': {'HOST': {'username': '%s', 'password': '%s'}}}".formatted(USER, SECRET));
    }

    void configure(String config) throws IOException {
        options = options.withRegistryConfig(Files.writeString(
                folder.resolve("config.json"), config.replace('\'', '"').replace("HOST", registry.host)));
    }

    /** Returns the digest. */
    String push() throws IOException {
        Path payload = new Fixtures(folder).directory("a.yaml", configMap("a"));
        return Fixtures.digest(
                Releases.push(payload, registry.host + "/app:1", options).image());
    }

    Loaded pull() {
        return Releases.pull(registry.host + "/app:1", options);
    }
}
