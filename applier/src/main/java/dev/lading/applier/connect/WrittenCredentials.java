package dev.lading.applier.connect;

import dev.lading.registry.net.Proxies;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a kubeconfig holds or names. While a rotation has a file missing or half written, the last credential stays. */
final class WrittenCredentials implements Credentials {
    private static final String TOKEN_FILE = "tokenFile";

    private final Entry user;
    private volatile String authorization;
    private volatile @Nullable ClientCertificate certificate;

    WrittenCredentials(Entry user) {
        this.user = user;
        this.certificate = certificate(user);
        this.authorization = authorization(user);
        if (!user.text(TOKEN_FILE).isEmpty() && current().authorization().isEmpty()) {
            throw user.problem("cannot read a token from " + user.path(TOKEN_FILE));
        }
    }

    /** A token file is read for every request. */
    @Override
    public Credential current() {
        try {
            String token = user.text(TOKEN_FILE).isEmpty()
                    ? ""
                    : Files.readString(user.path(TOKEN_FILE)).strip();
            if (!token.isEmpty()) {
                authorization = Credential.bearer(token, user);
            }
        } catch (IOException _) {
            // The last token stays.
        }
        return new Credential(authorization, certificate);
    }

    /** A certificate is read again only once it is refused, since a new one takes a new connection. */
    @Override
    public Credential after(Credential refused) {
        try {
            certificate = certificate(user);
        } catch (ConnectionException _) {
            // The last certificate stays.
        }
        return current();
    }

    private static String authorization(Entry user) {
        String bearer = Credential.bearer(user.text("token").strip(), user);
        if (user.text("username").isEmpty()) {
            return bearer;
        }
        if (!user.text(TOKEN_FILE).isEmpty() || !bearer.isEmpty()) {
            throw user.problem("give a token or a username, not both");
        }
        return Proxies.basic(user.text("username") + ":" + user.text("password"));
    }

    private static @Nullable ClientCertificate certificate(Entry user) {
        Optional<byte[]> key = user.material("client-key");
        return user.material("client-certificate")
                .map(chain -> ClientCertificate.parse(
                        chain, key.orElseThrow(() -> user.problem("client-certificate needs a client-key")), user))
                .orElse(null);
    }
}
