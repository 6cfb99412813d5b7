package dev.lading.sandbox.standin;

import dev.lading.sandbox.controlplane.Access;
import dev.lading.sandbox.network.Egress;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Everything that a cluster's nodes and operators would do, as far as the API server can tell. */
public final class StandIn implements Egress.Services, AutoCloseable {
    private final Api api;
    private final Backends backends;
    private final String bundle;
    private final Map<String, String> defaults;
    private final PrintWriter log;
    private final List<Thread> watchers = new ArrayList<>();

    public StandIn(Access access, Map<String, String> defaults, Path logFile) throws IOException {
        this.defaults = defaults;
        log = new PrintWriter(Files.newBufferedWriter(logFile), true);
        api = new Api(access);
        backends = new Backends(api, access.authority(), defaults);
        bundle = access.authority().bundle();
    }

    /** Needs a running API server, and from then on outlasts its restarts. */
    public synchronized void start() throws IOException, InterruptedException {
        if (!watchers.isEmpty()) {
            return;
        }
        api.create("/api/v1/nodes", Node.manifest());
        watch("/api/v1/pods", Api.WHOLE, () -> new PodRole(api, defaults));
        watch("/api/v1/persistentvolumeclaims", Api.WHOLE, () -> new ClaimRole(api, defaults));
        watch(OperatorRole.PATH, Api.WHOLE, () -> new OperatorRole(api, defaults));
        for (String path : InjectorRole.PATHS) {
            watch(path, Api.METADATA_ONLY, () -> new InjectorRole(api, path, bundle));
        }
    }

    private void watch(String path, String form, Supplier<Role> roles) {
        watchers.add(Thread.startVirtualThread(new Watcher(api, path, form, roles, log::println)));
    }

    @Override
    public InetSocketAddress resolve(String clusterIp, int port) throws IOException, InterruptedException {
        return backends.resolve(clusterIp, port);
    }

    @Override
    public synchronized void close() {
        watchers.forEach(Thread::interrupt);
        backends.close();
        api.close();
        log.close();
    }
}
