package dev.lading.bench.faults;

import dev.lading.payload.Json;
import dev.lading.sandbox.CommandResult;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A sandbox that many releases share, and the Lading that is tried on it. */
final class Stage implements AutoCloseable {
    /** Holds a ServiceAccount for each process, so that the audit log tells the processes apart. */
    static final String ACTORS = "actors";

    private static final String ACCOUNTS = "/api/v1/namespaces/" + ACTORS + "/serviceaccounts";

    private final Path launcher;
    private final Sandbox sandbox = Sandbox.start(SandboxOptions.defaults());
    private final Rest rest = new Rest(sandbox);
    private final Recorder recorder = new Recorder(rest);
    private final AtomicInteger releases = new AtomicInteger();

    Stage(Path launcher) {
        this.launcher = launcher;
        rest.create("/api/v1/namespaces", "{\"metadata\": {\"name\": \"" + ACTORS + "\"}}");
        rest.create("/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", """
                {"metadata": {"name": "%s"},
                 "roleRef": {"kind": "ClusterRole", "name": "cluster-admin"},
                 "subjects": [{"kind": "Group", "name": "system:serviceaccounts:%1$s"}]}""".formatted(ACTORS));
    }

    Path launcher() {
        return launcher;
    }

    Sandbox sandbox() {
        return sandbox;
    }

    Rest rest() {
        return rest;
    }

    Recorder recorder() {
        return recorder;
    }

    /** Runs a command that needs no cluster, and returns what it printed. */
    String lading(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("env", "JAVA_HOME=" + System.getProperty("java.home"), launcher.toString()));
        command.addAll(List.of(arguments));
        return CommandResult.run(command, "").orThrow().strip();
    }

    Release newRelease() throws IOException {
        return new Release(this, releases.incrementAndGet());
    }

    /** Returns the token of a new administrator. */
    String hire(String actor) {
        rest.create(ACCOUNTS, "{\"metadata\": {\"name\": \"" + actor + "\"}}");
        return Json.text(rest.create(ACCOUNTS + "/" + actor + "/token", "{\"spec\": {}}"), "/status/token");
    }

    /** Its token stops working once the server's cache of it expires. */
    void dismiss(String actor) {
        rest.delete(ACCOUNTS + "/" + actor);
    }

    @Override
    public void close() {
        recorder.close();
        rest.close();
        sandbox.close();
    }
}
