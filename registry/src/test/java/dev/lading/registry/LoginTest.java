package dev.lading.registry;

import static dev.lading.registry.Fixtures.names;
import static dev.lading.registry.TokenRegistry.SECRET;
import static dev.lading.registry.TokenRegistry.USER;
import static dev.lading.registry.TokenRegistry.answer;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest extends TokenRegistryTest {
    private void installHelper(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("docker-credential-test"), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        options = options.withEnvironment(Map.of("PATH", folder + ":/usr/bin:/bin"));
    }

    @Test
    void aPushAsksForATokenThatWritesAndAPullForOneThatReads() throws IOException {
        String digest = push();

        assertThat(pull().image()).endsWith(digest);
        assertThat(registry.granted).containsExactly("repository:app:pull,push", "repository:app:pull");
    }

    @Test
    void aTokenThatExpiresInAPushIsRenewed() throws IOException {
        registry.tokensExpireInUploads = true;

        push();

        assertThat(registry.granted).hasSize(3);
        assertThat(names(pull())).containsExactly("a");
    }

    @Test
    void anIdentityTokenIsTradedForAToken() throws IOException {
        configure("{'auths': {'HOST': {'identitytoken': '%s'}}}".formatted(SECRET));

        push();

        assertThat(names(pull())).containsExactly("a");
    }

    @Test
    void anIdentityTokenFollowsNoRedirectToAnotherHost() throws IOException {
        configure("{'auths': {'HOST': {'identitytoken': '%s'}}}".formatted(SECRET));
        List<String> seen = new CopyOnWriteArrayList<>();
        try (var elsewhere = new TokenRegistry(AUTHORITY)) {
            registry.at(
                    "/v2/app/",
                    exchange -> answer(
                            exchange, 401, "WWW-Authenticate", "Bearer realm=\"https://" + registry.host + "/moved\""));
            registry.at(
                    "/moved",
                    exchange -> answer(exchange, 307, "Location", "https://" + elsewhere.host + "/listening"));
            elsewhere.at("/listening", exchange -> {
                seen.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                answer(exchange, 403, new byte[0]);
            });

            assertThatThrownBy(this::pull).isInstanceOf(RetrievalException.class);
        }
        assertThat(seen).containsOnly("");
    }

    @Test
    void aWrongLoginIsNamedButNotQuoted() throws IOException {
        configure("{'auths': {'HOST': {'identitytoken': 'hunter2'}}}");

        assertThatThrownBy(this::push)
                .hasMessageEndingWith("denied access (HTTP 401) with the login in " + options.registryConfig())
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {USER, "<token>"})
    void theRegistrysOwnHelperComesBeforeTheStoreAndTheFile(String user) throws IOException {
        installHelper("""
                [ "$1 $(cat)" = 'get %s' ] && echo '{"Username": "%s", "Secret": "%s"}'""".formatted(registry.host, user, SECRET));
        configure("{'credsStore': 'other', 'credHelpers': {'HOST': 'test'}, 'auths': {'HOST': {'username': 'old'}}}");

        push();

        assertThat(names(pull())).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            test   | echo credentials not found in native keychain; exit 1 | has none for this registry
            test   | echo hunter2 has expired; exit 3                      | failed with exit code 3
            test   | echo hunter2                                          | printed something other than a login
            absent | true                                                  | is not installed
            """)
    void aHelperWithoutALoginIsNamedOnlyWhenOneWasNeeded(String helper, String script, String why) throws IOException {
        installHelper(script);
        configure("{'credsStore': '%s', 'auths': {'HOST': {'username': '%s', 'password': '%s'}}}"
                .formatted(helper, USER, SECRET));
        push();
        configure("{'credsStore': '%s', 'auths': {'HOST': {}}}".formatted(helper));

        assertThatThrownBy(this::pull)
                .hasMessageEndingWith("with no login, since docker-credential-" + helper + " " + why)
                .hasMessageNotContaining("hunter2");
        registry.pullsAreOpen = true;
        assertThat(names(pull())).containsExactly("a");
    }
}
