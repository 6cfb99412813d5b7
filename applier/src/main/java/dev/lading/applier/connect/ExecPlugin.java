package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import java.io.Console;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs a kubeconfig's credential plugin: once for all threads, and again when its answer expires or is refused. */
final class ExecPlugin implements Credentials {
    private static final List<String> VERSIONS =
            List.of("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1");
    private static final int MAX_OUTPUT = 1 << 20;
    /** Long enough for a login in a browser. */
    private static final int MAX_MINUTES = 5;

    private final Entry exec;
    private final Entry cluster;
    private final Map<String, String> environment;
    private final ReentrantLock lock = new ReentrantLock();
    private Credential credential = Credential.NONE;
    private Instant expiry = Instant.MIN;

    ExecPlugin(Kubeconfig config, Map<String, String> environment) {
        Entry user = config.user();
        this.exec =
                new Entry("the exec plugin of " + user.label(), user.fields().path("exec"), user.file());
        this.cluster = config.cluster();
        this.environment = environment;
        if (!VERSIONS.contains(exec.text("apiVersion"))) {
            throw exec.problem("apiVersion must be " + String.join(" or ", VERSIONS));
        }
        if (exec.text("command").isEmpty()) {
            throw exec.problem("it has no command");
        }
    }

    @Override
    public Credential current() throws InterruptedException {
        return replace(null);
    }

    @Override
    public Credential after(Credential refused) throws InterruptedException {
        return replace(refused);
    }

    @SuppressWarnings("ReferenceEquality") // Threads refused together share one run, even if it repeats the token.
    private Credential replace(@Nullable Credential refused) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            if (credential == refused || !Instant.now().isBefore(expiry)) {
                accept(run());
            }
            return credential;
        } finally {
            lock.unlock();
        }
    }

    private byte[] run() throws InterruptedException {
        Process process = start();
        FutureTask<byte[]> output = new FutureTask<>(() -> {
            byte[] printed = process.getInputStream().readNBytes(MAX_OUTPUT);
            process.getInputStream().close();
            process.waitFor();
            return printed;
        });
        Thread.ofPlatform().daemon().start(output);
        try {
            byte[] printed = output.get(MAX_MINUTES, TimeUnit.MINUTES);
            if (process.exitValue() != 0) {
                throw failed("failed with exit code " + process.exitValue());
            }
            return printed;
        } catch (ExecutionException | TimeoutException _) {
            throw failed("gave no answer within " + MAX_MINUTES + " minutes");
        } finally {
            process.destroyForcibly();
        }
    }

    private Process start() {
        List<String> command = new ArrayList<>(List.of(program().toString()));
        Json.items(exec.fields(), "/args").forEach(argument -> command.add(argument.asString("")));
        boolean interactive = interactive();
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE)
                .redirectError(Redirect.INHERIT);
        builder.environment().clear();
        builder.environment().putAll(environment);
        for (JsonNode variable : Json.items(exec.fields(), "/env")) {
            builder.environment()
                    .put(Json.text(variable, "/name"), variable.path("value").asString(""));
        }
        builder.environment().put("KUBERNETES_EXEC_INFO", info(interactive).toString());
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException _) {
            throw notInstalled();
        }
    }

    private Path program() {
        String command = exec.text("command");
        if (command.contains(File.separator)) {
            return exec.path("command");
        }
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .map(folder -> Path.of(folder, command))
                .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(this::notInstalled);
    }

    private boolean interactive() {
        String mode = exec.text("interactiveMode");
        boolean terminal = !mode.equals("Never")
                && Optional.ofNullable(System.console())
                        .filter(Console::isTerminal)
                        .isPresent();
        if (mode.equals("Always") && !terminal) {
            throw failed("needs a terminal (interactiveMode: Always)");
        }
        return terminal;
    }

    private ObjectNode info(boolean interactive) {
        ObjectNode info =
                Json.object().put("apiVersion", exec.text("apiVersion")).put("kind", "ExecCredential");
        ObjectNode spec = info.putObject("spec").put("interactive", interactive);
        if (exec.flag("provideClusterInfo")) {
            ObjectNode described = spec.putObject("cluster");
            List.of("server", "tls-server-name", "proxy-url").stream()
                    .filter(field -> !cluster.text(field).isEmpty())
                    .forEach(field -> described.put(field, cluster.text(field)));
            List.of("insecure-skip-tls-verify", "disable-compression").stream()
                    .filter(cluster::flag)
                    .forEach(field -> described.put(field, true));
            cluster.material("certificate-authority")
                    .ifPresent(pem -> described.put("certificate-authority-data", pem));
            Json.items(cluster.fields(), "/extensions").stream()
                    .filter(extension -> Json.text(extension, "/name").equals("client.authentication.k8s.io/exec"))
                    .forEach(extension -> described.set("config", extension.get("extension")));
        }
        return info;
    }

    private void accept(byte[] output) {
        try {
            JsonNode answer = Json.MAPPER.readTree(output);
            if (!Json.text(answer, "/apiVersion").equals(exec.text("apiVersion"))) {
                throw failed("did not answer with an ExecCredential of " + exec.text("apiVersion"));
            }
            String token = Json.text(answer, "/status/token");
            byte[] chain = Json.text(answer, "/status/clientCertificateData").getBytes(UTF_8);
            byte[] key = Json.text(answer, "/status/clientKeyData").getBytes(UTF_8);
            if (token.isEmpty() && chain.length == 0) {
                throw failed("gave neither a token nor a certificate");
            }
            String expires = Json.text(answer, "/status/expirationTimestamp");
            Instant until = expires.isEmpty() ? Instant.MAX : Instant.parse(expires);
            credential = new Credential(
                    Credential.bearer(token, exec),
                    chain.length == 0 ? null : ClientCertificate.parse(chain, key, exec));
            expiry = until;
        } catch (JacksonException | DateTimeParseException _) {
            throw failed("printed something other than an ExecCredential");
        }
    }

    private ConnectionException notInstalled() {
        return failed(("is not installed or cannot be run. " + exec.text("installHint")).strip());
    }

    private ConnectionException failed(String how) {
        return exec.problem(exec.text("command") + " " + how);
    }
}
