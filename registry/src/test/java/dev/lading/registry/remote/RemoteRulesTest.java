package dev.lading.registry.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.tools.jib.api.Credential;
import dev.lading.registry.image.Digests;
import dev.lading.registry.image.ImageRef;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteRulesTest {
    @TempDir
    Path folder;

    private String userFor(String config, String image) throws IOException {
        return DockerConfig.read(Files.writeString(folder.resolve("config.json"), config), Map.of())
                .login(ImageRef.parse(image).orElseThrow(), Duration.ofMinutes(1))
                .credential()
                .map(Credential::getUsername)
                .orElse("nobody");
    }

    @ParameterizedTest
    @CsvSource({
        "r.test/team/app, team", "r.test/teams/app, host", "r.test:5000/app, nobody", "r.test.other.test/app, nobody",
        "eu.wild.test/app, wild", "a.b.wild.test/app, nobody", "docker.io/app, hub", "oauth.test/app, <token>"
    })
    void theLongestKeyThatCoversTheRepositoryWins(String image, String user) throws IOException {
        String auths = """
                {"https://r.test/": {"username": "host"}, "r.test/team": {"auth": "dGVhbTpwdw=="},
                 "*.wild.test": {"username": "wild"}, "https://index.docker.io/v1/": {"username": "hub"},
                 "oauth.test": {"identitytoken": "t"}}
                """;
        assertThat(userFor("{\"auths\": " + auths + "}", image)).isEqualTo(user).isEqualTo(userFor(auths, image));
    }

    @Test
    void aBrokenConfigIsNamedButNotQuoted() {
        assertThatThrownBy(() -> userFor("{\"auths\": hunter2", "r.test/a"))
                .hasMessageContaining("config.json")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anAuthValueMayBeWrapped() throws IOException {
        assertThat(userFor("{\"r.test\": {\"auth\": \"dGVhbT\\npwdw==\"}}", "r.test/a"))
                .isEqualTo("team");
    }

    @Test
    void anEmptyDockerConfigVariableMeansTheHomeFolder() throws IOException {
        assertThat(DockerConfig.read(null, Map.of("HOME", folder.toString(), "DOCKER_CONFIG", ""))
                        .file())
                .isEqualTo(folder.resolve(".docker/config.json"));
    }

    @Test
    @Timeout(10)
    void aHelperThatLeavesADaemonBehindIsHeard() throws IOException {
        Path program = Files.writeString(
                folder.resolve("helper"),
                "#!/bin/sh\nsleep 20 2>&- &\necho '{\"Username\": \"ann\", \"Secret\": \"s\"}'\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));

        assertThat(new CredentialHelper(program.toString(), Map.of(), Duration.ofMinutes(1))
                        .ask("r.test")
                        .origin())
                .contains("the login from " + program);
    }

    @Test
    void aHelperThatHangsIsGivenUp() throws IOException {
        Path program = Files.writeString(folder.resolve("helper"), "#!/bin/sh\nsleep 600\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));

        assertThat(new CredentialHelper(program.toString(), Map.of(), Duration.ofSeconds(1))
                        .ask("r.test")
                        .origin())
                .endsWith("gave no answer in 1 s");
    }

    @ParameterizedTest
    @CsvSource({
        "http://127.0.0.1:5000, localhost:5000, true",
        "http://localhost, 127.0.0.1, true",
        "http://127.0.0.1, r.test, false",
        "http://r.test, localhost, false",
        "http://127.0.0.1.r.test, localhost, false"
    })
    void plainHttpIsForLoopbackOnly(URI url, String registry, boolean permitted) {
        assertThat(Repository.permitsPlain(new ImageRef(registry, "app", "1", ""), url))
                .isEqualTo(permitted);
    }

    @Test
    void theCacheDropsWhatWasUsedLeastRecently() throws IOException {
        var cache = new BlobCache(folder, 25);
        String[] digests = new String[4];
        for (int i = 0; i < digests.length; i++) {
            byte[] blob = new byte[i == 3 ? 26 : 10 + i];
            digests[i] = Digests.of(blob);
            cache.put(digests[i], blob.length, new ByteArrayInputStream(blob));
            if (i == 1) {
                Files.setLastModifiedTime(folder.resolve(Digests.hex(digests[1])), FileTime.fromMillis(0));
            }
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(Digests.hex(digests[0]), Digests.hex(digests[2]));
    }
}
