package dev.lading.sandbox.proxy;

import dev.lading.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;

/** Puts a sandbox a fixed round trip away, without limiting throughput. TLS and HTTP/2 pass through untouched. */
public final class DelayProxy implements AutoCloseable {
    private final Relay relay;
    private final Path kubeconfig;

    private DelayProxy(Sandbox sandbox, Duration roundTrip) throws IOException {
        relay = new Relay(URI.create(sandbox.serverUrl()).getPort(), roundTrip);
        kubeconfig = sandbox.writeKubeconfig(relay.url(), sandbox.adminToken());
    }

    public static DelayProxy start(Sandbox sandbox, Duration roundTrip) throws IOException {
        if (roundTrip.isNegative()) {
            throw new IllegalArgumentException("A round trip cannot be negative, but is " + roundTrip);
        }
        return new DelayProxy(sandbox, roundTrip);
    }

    public String url() {
        return relay.url();
    }

    /** The administrator's, through this proxy. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    @Override
    public void close() throws IOException {
        relay.close();
    }
}
