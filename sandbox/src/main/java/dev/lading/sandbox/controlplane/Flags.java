package dev.lading.sandbox.controlplane;

import java.util.ArrayList;
import java.util.List;

/** The programs' command lines. Paths are relative to the workspace, which keeps socket addresses short. */
final class Flags {
    // etcd wants a socket's name to look like host:port.
    static final String ETCD_CLIENT_SOCKET = "etcd:1";
    static final String ETCD_PEER_SOCKET = "etcd:2";
    static final String AUDIT_POLICY_FILE = "audit-policy.yaml";
    static final String EGRESS_FILE = "egress.yaml";

    static final String AUDIT_POLICY = """
            apiVersion: audit.k8s.io/v1
            kind: Policy
            omitStages: [RequestReceived]
            rules:
              - {level: None, users: ["system:apiserver"]}
              - {level: None, users: ["%s", "%s"], verbs: [get, list, watch]}
              - {level: Metadata, verbs: [watch], omitStages: [ResponseComplete]}
              - {level: Metadata}
            """.formatted(Access.CONTROLLER_MANAGER, Access.STAND_IN);

    // "cluster" carries calls to Services and nodes, "controlplane" those to a webhook's own URL.
    static final String EGRESS = """
            apiVersion: apiserver.k8s.io/v1beta1
            kind: EgressSelectorConfiguration
            egressSelections:
              - name: cluster
                connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: egress}}}
              - name: controlplane
                connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: egress}}}
            """;

    private Flags() {}

    static List<String> etcd() {
        return List.of(
                "--data-dir=etcd",
                "--listen-client-urls=unix://" + ETCD_CLIENT_SOCKET,
                "--advertise-client-urls=unix://" + ETCD_CLIENT_SOCKET,
                "--listen-peer-urls=unix://" + ETCD_PEER_SOCKET,
                "--initial-advertise-peer-urls=unix://" + ETCD_PEER_SOCKET,
                "--initial-cluster=default=unix://" + ETCD_PEER_SOCKET,
                "--enable-grpc-gateway=false",
                "--heartbeat-interval=50",
                "--election-timeout=250",
                "--unsafe-no-fsync",
                "--logger=zap",
                "--log-level=error");
    }

    static List<String> apiServer(int port, int minorVersion, boolean audit) {
        var flags = new ArrayList<>(List.of(
                "--etcd-servers=unix://" + ETCD_CLIENT_SOCKET,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=127.77.0.0/16",
                "--egress-selector-config-file=" + EGRESS_FILE,
                "--tls-cert-file=serving.crt",
                "--tls-private-key-file=serving.key",
                "--token-auth-file=tokens.csv",
                "--authorization-mode=RBAC",
                "--service-account-issuer=https://kubernetes.default.svc",
                "--service-account-key-file=accounts.pub",
                "--service-account-signing-key-file=accounts.key",
                "--allow-privileged",
                // It taints a new Node until the node lifecycle controller, which is off, has seen it.
                "--disable-admission-plugins=TaintNodesByCondition",
                "--profiling=false"));
        if (minorVersion >= 32) {
            // Streamed lists need a newer etcd than conda-forge's, and break each watch that names no resourceVersion.
            flags.add("--feature-gates=WatchList=false");
        }
        if (audit) {
            flags.addAll(List.of(
                    "--audit-policy-file=" + AUDIT_POLICY_FILE,
                    "--audit-log-path=audit.log",
                    "--audit-log-mode=blocking",
                    "--audit-log-maxsize=100000"));
        }
        return flags;
    }

    static List<String> controllerManager(int minorVersion) {
        var flags = new ArrayList<>(List.of(
                "--kubeconfig=controller-manager.kubeconfig",
                "--root-ca-file=ca.crt",
                "--service-account-private-key-file=accounts.key",
                "--secure-port=0",
                "--leader-elect=false",
                "--kube-api-qps=1000",
                "--kube-api-burst=2000",
                // Without node lifecycle, a Node stays Ready with no heartbeat. The rest need real machines.
                "--controllers=*,-nodelifecycle,-nodeipam,-ttl,-attachdetach,-persistentvolume-expander,"
                        + "-csrsigning,-csrapproving,-csrcleaner",
                "--enable-dynamic-provisioning=false",
                "--flex-volume-plugin-dir=volume-plugins"));
        if (minorVersion < 22) {
            flags.add("--port=0"); // These versions also serve plain HTTP, on every interface.
        }
        return flags;
    }
}
