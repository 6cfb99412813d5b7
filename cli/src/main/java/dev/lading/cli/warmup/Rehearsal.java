package dev.lading.cli.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.applier.desired.Desired;
import dev.lading.applier.desired.Surroundings;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.options.Options;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.local.Samples;
import dev.lading.cli.terminal.Terminal;
import dev.lading.cli.terminal.Window;
import dev.lading.payload.convert.ServedApis;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.sandbox.controlplane.Workspace;
import dev.lading.sandbox.tls.Identity;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs the commands whose start-up matters, offline, so that the JVM sees every class that they load. */
public final class Rehearsal {
    /** Runs one command line. */
    public interface Runner {
        int run(Terminal terminal, String... args);
    }

    private static final String KUBECONFIG = """
            current-context: stage
            contexts: [{name: stage, context: {cluster: stage, user: stage}}]
            clusters: [{name: stage, cluster: {server: "https://localhost:%d", certificate-authority-data: %s}}]
            users: [{name: stage, user: {token: none, client-certificate-data: %s, client-key-data: %s}}]
            """;

    private final Runner runner;
    private final Terminal log;
    private final Path folder;

    private Rehearsal(Runner runner, Terminal log, Path folder) {
        this.runner = runner;
        this.log = log;
        this.folder = folder;
    }

    /** Logs each command with its exit code. One that fails has still loaded what it could. */
    public static void perform(Runner runner, Terminal log) throws IOException {
        Path folder = Files.createTempDirectory("lading-warm-up");
        try {
            new Rehearsal(runner, log, folder).perform();
        } finally {
            Workspace.deleteTree(folder);
        }
    }

    private void perform() throws IOException {
        Supplier<StageKeys> keys = Concurrently.start(() -> Concurrently.unchecked(() -> StageKeys.in(folder)));

        String first = Samples.release("1.0.0").toString();
        String second = Samples.release("1.1.0").toString();
        run(false, "--help");
        run(false, "apply", "--help");
        run(false, "--version");
        run(false, "validate", first);
        run(false, "render", first);
        run(false, "render", first, "-o", "json");

        Options options = Options.defaults();
        Desired served = Desired.of(
                Sources.open(first, SourceOptions.defaults()),
                options,
                Surroundings.offline(options, ServedApis.current()));
        try (StageServer server = new StageServer(keys.get().rsa(), served.targets())) {
            aimAt(server.port(), keys.get().rsa());
            run(false, "apply", first, "--no-wait", "--timeout=20s", "-o", "json");
        }
        Identity identity = keys.get().elliptic();
        try (StageServer server = new StageServer(identity, served.targets())) {
            aimAt(server.port(), identity);
            run(false, "apply", first, "--timeout=20s");
            run(false, "apply", first, "--no-wait", "--timeout=20s");
            run(false, "plan", second, "--timeout=20s");
            run(false, "plan", second, "--timeout=20s", "-o", "json");
            // No operator on the stage reaches this version, so this one shows waiting and a timeout.
            run(true, "apply", second, "--timeout=300ms");
            run(false, "status");
            run(false, "status", "-o", "json");
            run(false, "history");
        }
    }

    private void aimAt(int port, Identity identity) throws IOException {
        Files.writeString(
                folder.resolve("kubeconfig"),
                KUBECONFIG.formatted(
                        port,
                        base64(Pem.of(identity.authority())),
                        base64(Pem.of(identity.certificate())),
                        base64(Pem.of(identity.key()))));
    }

    private void run(boolean onWindow, String... args) {
        StringWriter errors = new StringWriter();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(),
                Writer.nullWriter(),
                errors,
                Map.of("KUBECONFIG", folder.resolve("kubeconfig").toString(), "LADING_CACHE_DIR", folder.toString()),
                () -> Optional.of(new Window(80, 24)).filter(_ -> onWindow));
        int exit = runner.run(terminal, args);
        log.print(exit + ": " + String.join(" ", args) + (exit == Exit.DONE ? "" : ": " + errors));
    }

    private static String base64(String pem) {
        return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
    }
}
