package dev.lading.registry.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.tools.jib.api.Credential;
import dev.lading.payload.Json;
import dev.lading.registry.image.ImageRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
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
        String folder = environment.getOrDefault("DOCKER_CONFIG", "");
        Path file = asked != null ? asked : Path.of(folder.isEmpty() ? home + "/.docker" : folder, "config.json");
        try {
            boolean absent = asked == null && !Files.exists(file);
            return new DockerConfig(
                    file, absent ? Json.object() : Json.MAPPER.readTree(Files.readAllBytes(file)), environment);
        } catch (IOException | JacksonException _) {
            throw new IOException("cannot read " + file + " as a Docker config");
        }
    }

    /** A helper's login, or else the file's. {@code patience} is for the helper. */
    Login login(ImageRef image, Duration patience) throws IOException {
        Optional<Map.Entry<String, JsonNode>> named = best(root.path("credHelpers"), image);
        String helper =
                named.map(Map.Entry::getValue).orElse(root.path("credsStore")).stringValue("");
        String server = canonical(image.registry()).equals("docker.io") ? HUB_KEY : image.registry();
        Login helped = helper.isEmpty()
                ? Login.none(" for it in " + file)
                : new CredentialHelper("docker-credential-" + helper, environment, patience).ask(server);
        // The older .dockercfg secrets have no "auths" around their entries.
        var entry = best(root.has("auths") ? root.path("auths") : root, image);
        return helped.credential().isPresent() || entry.isEmpty()
                ? helped
                : written(entry.get().getValue()).orElse(helped);
    }

    private Optional<Login> written(JsonNode entry) throws IOException {
        String origin = "the login in " + file;
        if (!Json.text(entry, "/identitytoken").isEmpty()) {
            return Optional.of(Login.of(Credential.OAUTH2_TOKEN_USER_NAME, Json.text(entry, "/identitytoken"), origin));
        }
        if (Json.text(entry, "/auth").isEmpty()) {
            return Optional.of(Json.text(entry, "/username"))
                    .filter(user -> !user.isEmpty())
                    .map(user -> Login.of(user, Json.text(entry, "/password"), origin));
        }
        try {
            // As in Docker, the line breaks that `base64` puts into a long value do no harm.
            String pair = new String(Base64.getMimeDecoder().decode(Json.text(entry, "/auth")), UTF_8);
            int colon = pair.indexOf(':');
            return Optional.of(Login.of(pair.substring(0, colon), pair.substring(colon + 1), origin));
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
