package dev.lading.registry.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.tools.jib.api.Credential;
import java.net.URLEncoder;
import java.util.Optional;

/**
 * What a registry is shown when it asks, if anything.
 *
 * @param origin where it came from or why there is none, to follow "denied access with"
 */
record Login(Optional<Credential> credential, String origin) {
    static Login none(String why) {
        return new Login(Optional.empty(), "no login" + why);
    }

    static Login of(String user, String secret, String origin) {
        // Jib puts a refresh token into its form as it is.
        boolean refreshes = user.equals(Credential.OAUTH2_TOKEN_USER_NAME);
        return new Login(
                Optional.of(Credential.from(user, refreshes ? URLEncoder.encode(secret, UTF_8) : secret)), origin);
    }

    @Override
    public String toString() {
        return origin;
    }
}
