package dev.lading.payload;

import java.security.Provider;
import java.security.Security;
import java.util.Optional;
import org.conscrypt.Conscrypt;

/** The JDK's digests and ciphers are fast only under the C2 compiler, which a short run never gets to. BoringSSL's are. */
public final class Crypto {
    private static final Optional<Provider> BORING_SSL =
            Conscrypt.isAvailable() ? Optional.of(Conscrypt.newProvider()) : Optional.empty();

    private Crypto() {}

    /** BoringSSL where its native library loads, and else the JDK's provider of this name. */
    public static Provider provider(String ofTheJdk) {
        return BORING_SSL.orElseGet(() -> Security.getProvider(ofTheJdk));
    }
}
