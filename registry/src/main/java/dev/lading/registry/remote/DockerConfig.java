package dev.lading.registry.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.tools.jib.api.Credential;
import com.google.cloud.tools.jib.registry.credentials.CredentialHelperNotFoundException;
import com.google.cloud.tools.jib.registry.credentials.CredentialHelperUnhandledServerUrlException;
import com.google.cloud.tools.jib.registry.credentials.DockerCredentialHelper;
import dev.lading.payload.Json;
import dev.lading.registry.image.ImageRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Logins from a Docker config or a pull secret. As on a kubelet, the longest key that covers the repository wins;
 * Jib's own lookup takes the first key of the host, which may be another team's.
 */
record DockerConfig(Path file, JsonNode root, Map<String, String> environment) {
    private static final String HUB_KEY = "https://index.docker.io/v1/";

    /** A file that was asked for must exist; the default one need not. */
    static DockerConfig read(@Nullable Path asked, Map<String, String> environment) throws IOException {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        Path file = asked != null
                ? asked
                : Path.of(environment.getOrDefault("DOCKER_CONFIG", home + "/.docker"), "config.json");
        try {
            boolean absent = asked == null && !Files.exists(file);
            return new DockerConfig(
                    file, absent ? Json.object() : Json.MAPPER.readTree(Files.readAllBytes(file)), environment);
        } catch (IOException | JacksonException _) {
            throw new IOException("cannot read " + file + " as a Docker config");
        }
    }

    Optional<Credential> credential(ImageRef image) throws IOException {
        Optional<Map.Entry<String, JsonNode>> named = best(root.path("credHelpers"), image);
        String helper =
                named.map(Map.Entry::getValue).orElse(root.path("credsStore")).stringValue("");
        if (!helper.isEmpty()) {
            String server = canonical(image.registry()).equals("docker.io") ? HUB_KEY : image.registry();
            Path program = Path.of("docker-credential-" + helper);
            try {
                return Optional.of(new DockerCredentialHelper(server, program, environment).retrieve());
            } catch (CredentialHelperUnhandledServerUrlException _) {
                // It has no login for this registry; the file may.
            } catch (CredentialHelperNotFoundException | IOException _) {
                throw new JibTransport.Failure("cannot run " + program + ", which " + file + " names");
            }
        }
        // The older .dockercfg secrets have no "auths" around their entries.
        var entry = best(root.has("auths") ? root.path("auths") : root, image);
        return entry.isEmpty() ? Optional.empty() : login(entry.get().getValue());
    }

    private Optional<Credential> login(JsonNode entry) throws IOException {
        if (!Json.text(entry, "/identitytoken").isEmpty()) {
            return Optional.of(Credential.from(Credential.OAUTH2_TOKEN_USER_NAME, Json.text(entry, "/identitytoken")));
        }
        if (Json.text(entry, "/auth").isEmpty()) {
            return Optional.of(Credential.from(Json.text(entry, "/username"), Json.text(entry, "/password")))
                    .filter(login -> !login.getUsername().isEmpty());
        }
        try {
            String pair = new String(Base64.getDecoder().decode(Json.text(entry, "/auth")), UTF_8);
            int colon = pair.indexOf(':');
            return Optional.of(Credential.from(pair.substring(0, colon), pair.substring(colon + 1)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
            throw new JibTransport.Failure("an auth value in " + file + " is not USER:PASSWORD in base64");
        }
    }

    private static Optional<Map.Entry<String, JsonNode>> best(JsonNode entries, ImageRef image) {
        String name = canonical(image.registry()) + "/" + image.repository();
        return entries.properties().stream()
                .filter(entry ->
                        name.matches(Pattern.quote(canonical(entry.getKey())).replace("*", "\\E[^./:]*\\Q") + "(/.*)?"))
                .max(Comparator.comparingInt(entry -> canonical(entry.getKey()).length()));
    }

    private static String canonical(String key) {
        return key.replaceFirst("^https?://", "")
                .replaceFirst("(/v[12])?/?$", "")
                .replaceFirst("^(index|registry-1)\\.docker\\.io(?=/|$)", "docker.io");
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
