package dev.lading.applier.connect;

import dev.lading.registry.net.Proxies;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A user's credential, which may change while a connection is open. */
interface Credentials {
    Credential current() throws InterruptedException;

    /** The credential to use now that the server has refused one; an equal one if there is no other. */
    default Credential after(Credential refused) throws InterruptedException {
        return current();
    }

    static Credentials of(Kubeconfig config, Map<String, String> environment) {
        Entry user = config.user();
        if (user.fields().hasNonNull("auth-provider")) {
            throw user.problem("auth-provider is not supported; use the provider's exec plugin, such as kubelogin");
        }
        ClientCertificate certificate = certificate(user);
        String authorization = Credential.bearer(user.text("token").strip(), user);
        boolean rotates = !user.text("tokenFile").isEmpty();
        if (!user.text("username").isEmpty()) {
            if (rotates || !authorization.isEmpty()) {
                throw user.problem("give a token or a username, not both");
            }
            authorization = Proxies.basic(user.text("username") + ":" + user.text("password"));
        }
        Credential written = new Credential(authorization, certificate);
        if (rotates) {
            return new TokenFile(user, written);
        }
        // As in kubectl, a credential that is written out wins over a plugin.
        return written.equals(Credential.NONE) && user.fields().hasNonNull("exec")
                ? new ExecPlugin(config, environment)
                : () -> written;
    }

    private static @Nullable ClientCertificate certificate(Entry user) {
        Optional<byte[]> key = user.material("client-key");
        return user.material("client-certificate")
                .map(chain -> ClientCertificate.parse(
                        chain, key.orElseThrow(() -> user.problem("client-certificate needs a client-key")), user))
                .orElse(null);
    }

    /** Reads the file for every request, and keeps the last token while a rotation has the file missing or empty. */
    final class TokenFile implements Credentials {
        private final Entry user;
        private volatile Credential last;

        private TokenFile(Entry user, Credential written) {
            this.user = user;
            this.last = written;
            if (current().authorization().isEmpty()) {
                throw user.problem("cannot read a token from " + user.path("tokenFile"));
            }
        }

        @Override
        public Credential current() {
            try {
                String token = Files.readString(user.path("tokenFile")).strip();
                if (!token.isEmpty()) {
                    last = new Credential(Credential.bearer(token, user), last.certificate());
                }
                return last;
            } catch (IOException _) {
                return last;
            }
        }
    }
}
