package dev.lading.cli.warmup;

import dev.lading.sandbox.tls.Identity;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;

/**
 * Throwaway certificates for localhost: one that signs itself, and one that it signs. They come from keytool, because
 * the sandbox's library for this is a signed jar, which every later start would then verify.
 */
record StageKeys(Identity rsa, Identity elliptic) {
    private static final String PASSWORD = "rehearsal";

    static StageKeys in(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        File file = folder.resolve("keys.p12").toFile();
        generate(file, "-alias", "rsa", "-keyalg", "RSA", "-keysize", "2048", "-dname", "CN=rsa", "-ext", "bc:c");
        generate(file, "-alias", "ec", "-keyalg", "EC", "-groupname", "secp256r1", "-dname", "CN=ec", "-signer", "rsa");
        KeyStore store = KeyStore.getInstance(file, PASSWORD.toCharArray());
        return new StageKeys(read(store, "rsa"), read(store, "ec"));
    }

    private static void generate(File file, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-J-XX:TieredStopAtLevel=1", "-genkeypair", "-ext", "san=dns:localhost"));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        command.addAll(List.of(flags));
        new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true)
                .start()
                .waitFor();
    }

    private static Identity read(KeyStore store, String alias) throws GeneralSecurityException {
        return new Identity(
                (X509Certificate) store.getCertificate(alias),
                (PrivateKey) store.getKey(alias, PASSWORD.toCharArray()),
                (X509Certificate) store.getCertificate("rsa"));
    }
}
