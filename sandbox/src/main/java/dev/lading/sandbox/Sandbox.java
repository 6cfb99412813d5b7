package dev.lading.sandbox;

import static dev.lading.sandbox.SandboxException.attempt;

import dev.lading.sandbox.controlplane.Access;
import dev.lading.sandbox.controlplane.ControlPlane;
import dev.lading.sandbox.controlplane.Workspace;
import dev.lading.sandbox.network.Egress;
import dev.lading.sandbox.standin.StandIn;
import dev.lading.sandbox.tls.Identity;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A running control plane. Its processes end when it is closed, or when this JVM ends in any way. */
public final class Sandbox implements AutoCloseable {
    /** The user that {@link #kubeconfig} and {@link #client} act as. */
    public static final String ADMIN = Access.ADMIN;

    static final String KUBECONFIG = "kubeconfig";

    private final SandboxOptions options;
    private final Workspace workspace;
    private final Access access;
    private final ControlPlane controlPlane;
    private final AuditLog auditLog;
    private final Path kubeconfig;
    private final @Nullable StandIn standIn;
    private final Egress egress;
    private volatile boolean lastsAsLongAsTheJvm;
    private @Nullable KubernetesClient client;
    private @Nullable Path kubectl;

    private Sandbox(SandboxOptions options, Path binaries, Workspace workspace) throws IOException {
        this.options = options;
        this.workspace = workspace;
        access = new Access(workspace);
        int minor = Integer.parseInt(options.kubernetesVersion().split("\\.", -1)[1]);
        var setup = new ControlPlane.Setup(binaries, minor, options.audit(), options.controllerManager());
        controlPlane = new ControlPlane(setup, workspace, access);
        auditLog = new AuditLog(workspace.auditLog());
        kubeconfig = workspace.write(KUBECONFIG, access.kubeconfig(access.url(), adminToken()));
        standIn = options.standIn()
                ? new StandIn(access, options.standInDefaults(), workspace.file("stand-in.log"))
                : null;
        egress = new Egress(
                workspace.egressSocket(),
                standIn != null
                        ? standIn
                        : (_, _) -> {
                            throw new IOException("connection refused: this sandbox has no stand-in");
                        });
    }

    public static Sandbox start(SandboxOptions options) {
        Path binaries = Programs.controlPlane(options.kubernetesVersion());
        Path directory = options.directory();
        Sandbox sandbox = attempt(
                "start the sandbox",
                () -> new Sandbox(
                        options, binaries, directory == null ? Workspace.temporary() : Workspace.at(directory)));
        try {
            sandbox.startControlPlane();
            return sandbox;
        } catch (RuntimeException e) {
            sandbox.close();
            throw e;
        }
    }

    /** One default sandbox for all the tests of a JVM, started on first use. Closing it does nothing. */
    public static Sandbox shared() {
        final class Holder {
            static final Sandbox SHARED = start(SandboxOptions.defaults());
        }
        Holder.SHARED.lastsAsLongAsTheJvm = true;
        return Holder.SHARED;
    }

    /** Holds the logs, {@code ca.crt}, {@code serving.crt} and {@code serving.key}. */
    public Path directory() {
        return workspace.directory();
    }

    public String serverUrl() {
        return access.url();
    }

    /** The administrator's, with a bearer token. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public String adminToken() {
        return access.token(ADMIN);
    }

    /** The API server's certificate, key and authority, with which a proxy can pass for it. */
    public Identity serving() {
        return access.serving();
    }

    /** The administrator's client, which the sandbox closes. */
    public synchronized KubernetesClient client() {
        if (client == null) {
            client = newClient();
        }
        return client;
    }

    public CommandResult kubectl(String... arguments) {
        return kubectlWithInput("", arguments);
    }

    public CommandResult kubectlWithInput(String stdin, String... arguments) {
        var command = new ArrayList<>(List.of(
                kubectlProgram().toString(),
                "--kubeconfig=" + kubeconfig,
                "--cache-dir=" + workspace.file("kubectl-cache")));
        command.addAll(List.of(arguments));
        return CommandResult.run(command, stdin);
    }

    /** Every request answered so far, except the server's own and the reads of the controllers and stand-in. */
    public List<AuditEntry> audit() {
        if (!options.audit()) {
            throw new SandboxException("This sandbox was started without an audit log");
        }
        return attempt("read the audit log", auditLog::read);
    }

    /** A token, good for a day, of a ServiceAccount that exists. */
    public String tokenFor(String namespace, String serviceAccount) {
        var request = new TokenRequestBuilder()
                .withNewSpec()
                .withExpirationSeconds(86_400L)
                .endSpec()
                .build();
        return client().serviceAccounts()
                .inNamespace(namespace)
                .withName(serviceAccount)
                .tokenRequest(request)
                .getStatus()
                .getToken();
    }

    /** A kubeconfig with only that ServiceAccount's token. */
    public Path kubeconfigFor(String namespace, String serviceAccount) {
        return writeKubeconfig(serverUrl(), tokenFor(namespace, serviceAccount));
    }

    /** A kubeconfig that trusts the sandbox's authority, for any address and token. */
    public Path writeKubeconfig(String serverUrl, String token) {
        return attempt(
                "write a kubeconfig",
                () -> workspace.write(UUID.randomUUID() + ".kubeconfig", access.kubeconfig(serverUrl, token)));
    }

    /** The running processes by program name: etcd, kube-apiserver and kube-controller-manager. */
    public Map<String, ProcessHandle> processes() {
        return controlPlane.processes();
    }

    /** Starts a stopped control plane, on the same port and data. */
    public synchronized void startControlPlane() {
        attempt("start the sandbox", () -> {
            controlPlane.start();
            if (standIn != null) {
                standIn.start();
            }
            return this;
        });
    }

    /** Kills the control plane, as a crash would. */
    public synchronized void stopControlPlane() {
        controlPlane.stop();
    }

    public synchronized void restartControlPlane() {
        stopControlPlane();
        startControlPlane();
    }

    @Override
    public synchronized void close() {
        if (lastsAsLongAsTheJvm) {
            return;
        }
        if (client != null) {
            client.close();
        }
        if (standIn != null) {
            standIn.close();
        }
        stopControlPlane();
        attempt("remove the sandbox's files", () -> {
            egress.close();
            workspace.close();
            return this;
        });
    }

    private synchronized Path kubectlProgram() {
        if (kubectl == null) {
            kubectl = Programs.find("kubectl");
        }
        return kubectl;
    }

    private KubernetesClient newClient() {
        Config config = new ConfigBuilder(Config.empty())
                .withMasterUrl(serverUrl())
                .withCaCertData(access.authority().bundle())
                .withOauthToken(adminToken())
                .withNamespace("default")
                .withUserAgent("sandbox")
                .withRequestTimeout(60_000)
                .withOnlyHttpWatches(true)
                .build();
        return new KubernetesClientBuilder().withConfig(config).build();
    }
}
