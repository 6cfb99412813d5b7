package dev.lading.sandbox.proxy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Carries TCP connections from one loopback port to another. */
final class Relay implements AutoCloseable {
    static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

    private final ServerSocket listener = new ServerSocket(0, 1024, LOOPBACK);
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Thread acceptor;

    Relay(int serverPort, Duration roundTrip) throws IOException {
        acceptor = Thread.ofVirtual().start(() -> accept(serverPort, roundTrip));
    }

    String url() {
        return "https://" + LOOPBACK.getHostAddress() + ":" + listener.getLocalPort();
    }

    /** Resets the connection that the server sees as coming from this port. */
    void reset(int sourcePort) {
        links.stream().filter(link -> link.sourcePort() == sourcePort).forEach(Link::reset);
    }

    private void accept(int serverPort, Duration roundTrip) {
        try {
            while (true) {
                Link link = new Link(listener.accept(), roundTrip);
                links.add(link);
                Thread.ofVirtual().start(() -> {
                    link.carryTo(serverPort);
                    links.remove(link);
                });
            }
        } catch (IOException closed) {
            links.forEach(Link::reset);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        try {
            acceptor.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
