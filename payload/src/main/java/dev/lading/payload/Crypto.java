package dev.lading.payload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.security.Security;
import java.util.Optional;
import org.conscrypt.Conscrypt;

/** The JDK's digests and ciphers are fast only under the C2 compiler, which a short run never gets to. BoringSSL's are. */
public final class Crypto {
    private static final Optional<Provider> BORING_SSL = load();

    private Crypto() {}

    /** BoringSSL where its native library loads, and else the JDK's provider of this name. */
    public static Provider provider(String ofTheJdk) {
        return BORING_SSL.orElseGet(() -> Security.getProvider(ofTheJdk));
    }

    /** Conscrypt unpacks the library with the umask's permissions, so it gets a folder that nobody else can enter. */
    private static Optional<Provider> load() {
        try {
            Path folder = Files.createTempDirectory("lading-");
            System.setProperty("org.conscrypt.native.workdir", folder.toString());
            boolean loaded = Conscrypt.isAvailable();
            Files.delete(folder);
            return loaded ? Optional.of(Conscrypt.newProvider()) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
