package dev.lading.sandbox.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.sandbox.Sandbox;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class DelayProxyTest {
    @Test
    void kubectlReachesTheServerThroughItsKubeconfig() throws Exception {
        Sandbox sandbox = Sandbox.shared();
        try (DelayProxy proxy = DelayProxy.start(sandbox, Duration.ofMillis(20))) {
            String kubeconfig = "--kubeconfig=" + proxy.kubeconfig();

            assertThat(sandbox.kubectl(kubeconfig, "config", "view").orThrow()).contains(proxy.url());
            assertThat(sandbox.kubectl(kubeconfig, "get", "namespaces").orThrow())
                    .contains("kube-system");
        }
    }

    @Test
    void bytesComeBackWholeAndNoSoonerThanAHandshakeAndARoundTrip() throws Exception {
        byte[] sent = new byte[8 << 20];
        new Random(1).nextBytes(sent);
        Duration roundTrip = Duration.ofMillis(200);
        long start = System.nanoTime();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor();
                var echo = new ServerSocket(0, 1, Relay.LOOPBACK);
                var relay = new Relay(echo.getLocalPort(), roundTrip);
                var client = new Socket(Relay.LOOPBACK, URI.create(relay.url()).getPort())) {
            var echoed = threads.submit(() -> {
                try (Socket socket = echo.accept()) {
                    return socket.getInputStream().transferTo(socket.getOutputStream());
                }
            });
            client.getOutputStream().write(sent);
            client.shutdownOutput();

            byte[] received = client.getInputStream().readAllBytes();

            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(roundTrip.multipliedBy(2));
            assertThat(received).isEqualTo(sent);
            assertThat(echoed.get()).isEqualTo(sent.length);
        }
    }
}
