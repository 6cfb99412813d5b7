package dev.lading.sandbox.controlplane;

import dev.lading.sandbox.tls.Authority;
import dev.lading.sandbox.tls.Identity;
import dev.lading.sandbox.tls.Pem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.security.KeyPair;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Where the API server listens and who may use it. Making one writes the files that the server reads. */
public final class Access {
    public static final String ADMIN = "admin";
    public static final String STAND_IN = "sandbox-stand-in";
    public static final String CONTROLLER_MANAGER = "system:kube-controller-manager";

    private final Authority authority = new Authority();
    private final Identity serving = authority.issue("127.0.0.1", "localhost");
    private final Map<String, String> tokens = new HashMap<>();
    private final int port;

    public Access(Workspace workspace) throws IOException {
        try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        var users = new StringBuilder();
        for (String user : new String[] {ADMIN, STAND_IN, CONTROLLER_MANAGER}) {
            tokens.put(user, UUID.randomUUID().toString());
            users.append(String.join(",", token(user), user, user, "system:masters\n"));
        }
        workspace.write("tokens.csv", users.toString());
        workspace.write("ca.crt", Pem.of(authority.certificate()));
        workspace.write("serving.crt", Pem.of(serving.certificate()));
        workspace.write("serving.key", Pem.of(serving.key()));
        KeyPair accounts = Authority.newKeyPair();
        workspace.write("accounts.key", Pem.of(accounts.getPrivate()));
        workspace.write("accounts.pub", Pem.of(accounts.getPublic()));
        workspace.write("controller-manager.kubeconfig", kubeconfig(url(), token(CONTROLLER_MANAGER)));
    }

    public Authority authority() {
        return authority;
    }

    public Identity serving() {
        return serving;
    }

    public int port() {
        return port;
    }

    public String url() {
        return "https://127.0.0.1:" + port;
    }

    public String token(String user) {
        return Objects.requireNonNull(tokens.get(user), user);
    }

    public String kubeconfig(String server, String token) {
        return """
                apiVersion: v1
                kind: Config
                current-context: sandbox
                contexts:
                  - name: sandbox
                    context: {cluster: sandbox, user: sandbox}
                clusters:
                  - name: sandbox
                    cluster:
                      server: %s
                      certificate-authority-data: %s
                users:
                  - name: sandbox
                    user:
                      token: %s
                """.formatted(server, authority.bundle(), token);
    }
}
