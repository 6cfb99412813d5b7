package dev.lading.sandbox.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Programs;
import dev.lading.sandbox.controlplane.Child;
import dev.lading.sandbox.controlplane.Workspace;
import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Identity;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** The docker-registry program on PATH (Debian's package of that name), on a free loopback port until it is closed. */
public final class LocalRegistry implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening on (127\\.0\\.0\\.1:\\d+)");

    private final Workspace workspace = Workspace.temporary();
    private final Child server;
    private final String host;

    private LocalRegistry(boolean secured, Map<String, String> settings) throws IOException, InterruptedException {
        String password = UUID.randomUUID().toString();
        Identity identity = new Authority().issue("127.0.0.1");
        workspace.write("ca.crt", Pem.of(identity.authority()));
        workspace.write("tls.pem", Pem.of(identity.certificate()) + Pem.of(identity.key()));
        workspace.write("htpasswd", "publisher:" + OpenBSDBCrypt.generate(password.toCharArray(), new byte[16], 4));
        workspace.write("registry.yaml", """
                version: 0.1
                storage: {filesystem: {rootdirectory: data}, delete: {enabled: true}}
                http:
                  addr: 127.0.0.1:0
                """ + (secured ? """
                  tls: {certificate: tls.pem, key: tls.pem}
                auth: {htpasswd: {realm: lading, path: htpasswd}}
                """ : ""));
        Path log = workspace.file("registry.log");
        var builder = new ProcessBuilder("docker-registry", "serve", "registry.yaml")
                .directory(workspace.directory().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(settings);
        server = new Child("docker-registry", builder.start(), log);
        Runtime.getRuntime().addShutdownHook(new Thread(server.process()::destroyForcibly));
        server.await(() -> address().isPresent());
        host = address().orElseThrow();
        String login = Base64.getEncoder().encodeToString(("publisher:" + password).getBytes(UTF_8));
        workspace.write("config.json", "{\"auths\": {\"%s\": {\"auth\": \"%s\"}}}".formatted(host, login));
    }

    /** Plain HTTP, open to all. */
    public static LocalRegistry start() {
        return start(false, Map.of());
    }

    /** TLS under {@link #authority}, and the login in {@link #dockerConfig}. */
    public static LocalRegistry startSecured() {
        return start(true, Map.of());
    }

    private static LocalRegistry start(boolean secured, Map<String, String> settings) {
        try {
            return new LocalRegistry(secured, settings);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start docker-registry", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while starting docker-registry", e);
        }
    }

    private Optional<String> address() {
        return LISTENING.matcher(log()).results().map(found -> found.group(1)).findFirst();
    }

    /** {@code 127.0.0.1:PORT}. */
    public String host() {
        return host;
    }

    /** A full reference for {@code NAME:TAG}. */
    public String ref(String name) {
        return host + "/" + name;
    }

    public Path authority() {
        return workspace.file("ca.crt");
    }

    public Path dockerConfig() {
        return workspace.file("config.json");
    }

    /** Where the registry stores a blob or manifest, for a test that damages it. */
    public Path stored(String digest) {
        String hex = digest.substring(digest.lastIndexOf(':') + 1);
        return workspace.file("data/docker/registry/v2/blobs/sha256/" + hex.substring(0, 2) + "/" + hex + "/data");
    }

    /** Holds a line for each request. */
    public String log() {
        try {
            return Files.readString(server.log());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What crane printed, stripped. It must succeed. */
    public String crane(String... arguments) {
        return run("crane", List.of(arguments));
    }

    /** What cosign printed, stripped. It must succeed. */
    public String cosign(String... arguments) {
        return run("cosign", List.of(arguments));
    }

    /** Makes a key pair with no password. The private key's file is NAME.key, beside the NAME.pub that is returned. */
    public Path newKey(String name) {
        cosign("generate-key-pair", "--output-key-prefix", workspace.file(name).toString());
        return workspace.file(name + ".pub");
    }

    /** Signs with the private half of a key from {@link #newKey}, with no transparency log. */
    public void sign(String image, Path publicKey, String... flags) {
        String privateKey = publicKey.toString().replaceFirst("\\.pub$", ".key");
        var arguments = new ArrayList<>(List.of(
                "sign", "--yes", "--use-signing-config=false", "--tlog-upload=false", "--key", privateKey, image));
        arguments.addAll(List.of(flags));
        run("cosign", arguments);
    }

    private String run(String program, List<String> arguments) {
        var command = new ArrayList<>(List.of(
                "env",
                "-i",
                "HOME=" + workspace.directory(),
                "DOCKER_CONFIG=" + workspace.directory(),
                "SSL_CERT_FILE=" + authority(),
                "COSIGN_PASSWORD=",
                // Go dials loopback directly, so this only stops what would leave the machine.
                "HTTPS_PROXY=http://" + host,
                "HTTP_PROXY=http://" + host,
                Programs.find(program).toString()));
        command.addAll(arguments);
        return CommandResult.run(command, "").orThrow().strip();
    }

    @Override
    public void close() throws IOException {
        server.process().destroyForcibly().onExit().join();
        workspace.close();
    }
}
