package dev.lading.sandbox.controlplane;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** The three processes. They can be stopped and started again on the same port and data. */
public final class ControlPlane {
    /** Which programs to run, and how. */
    public record Setup(Path binaries, int minorVersion, boolean audit, boolean controllerManager) {}

    private final Setup setup;
    private final Workspace workspace;
    private final Access access;
    private final SSLSocketFactory tls;
    private final List<Child> children = new ArrayList<>();

    public ControlPlane(Setup setup, Workspace workspace, Access access) {
        this.setup = setup;
        this.workspace = workspace;
        this.access = access;
        tls = access.serving().sslContext().getSocketFactory();
    }

    /** Returns when the API server is ready, and the controller manager has begun its work. */
    public synchronized void start() throws IOException, InterruptedException {
        if (!children.isEmpty()) {
            return;
        }
        workspace.write(Flags.AUDIT_POLICY_FILE, Flags.AUDIT_POLICY);
        workspace.write(Flags.EGRESS_FILE, Flags.EGRESS);
        Path socket = workspace.file(Flags.ETCD_CLIENT_SOCKET);
        Files.deleteIfExists(socket);
        launch("etcd", Flags.etcd()).await(() -> Files.exists(socket));
        launch("kube-apiserver", Flags.apiServer(access.port(), setup.minorVersion(), setup.audit()))
                .await(() -> answers("/readyz") && answers("/api/v1/namespaces/default"));
        if (setup.controllerManager()) {
            launch("kube-controller-manager", Flags.controllerManager(setup.minorVersion()))
                    .await(() -> answers("/api/v1/namespaces/default/serviceaccounts/default"));
        }
    }

    /** Kills the processes: a graceful API server would wait a minute for its watches. */
    public synchronized void stop() {
        children.reversed().forEach(Child::kill);
        children.clear();
    }

    public synchronized Map<String, ProcessHandle> processes() {
        var handles = new LinkedHashMap<String, ProcessHandle>();
        children.forEach(child -> handles.put(child.name(), child.process().toHandle()));
        return handles;
    }

    private Child launch(String program, List<String> flags) throws IOException {
        Map<String, String> environment = Map.of(
                // A webhook without a caBundle is checked against these roots, so the stand-in can answer it.
                "SSL_CERT_FILE", workspace.file("ca.crt").toString(),
                "SSL_CERT_DIR", workspace.file("no-more-roots").toString(),
                "ETCD_UNSUPPORTED_ARCH", "arm64");
        Child child = Child.start(setup.binaries().resolve(program), flags, workspace.directory(), environment);
        children.add(child);
        return child;
    }

    private boolean answers(String path) {
        try {
            var request =
                    (HttpsURLConnection) URI.create(access.url() + path).toURL().openConnection(Proxy.NO_PROXY);
            request.setSSLSocketFactory(tls);
            request.setRequestProperty("Authorization", "Bearer " + access.token(Access.STAND_IN));
            request.setReadTimeout(10_000);
            int status = request.getResponseCode();
            try (var body = status == HttpURLConnection.HTTP_OK ? request.getInputStream() : request.getErrorStream()) {
                return body != null && status == HttpURLConnection.HTTP_OK;
            }
        } catch (IOException notListeningYet) {
            return false;
        }
    }
}
