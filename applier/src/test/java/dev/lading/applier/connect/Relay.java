package dev.lading.applier.connect;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A CONNECT proxy to one loopback port, whose open tunnels can be made to go silent. */
final class Relay implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger era = new AtomicInteger();

    Relay(int target) throws IOException {
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                inBackground(() -> tunnel(client, new Socket(InetAddress.getLoopbackAddress(), target)));
            }
        });
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    void silenceOpenTunnels() {
        era.incrementAndGet();
    }

    private void tunnel(Socket client, Socket server) throws IOException {
        sockets.addAll(List.of(client, server));
        var head = new StringBuilder();
        for (int c; head.indexOf("\r\n\r\n") < 0 && (c = client.getInputStream().read()) >= 0; ) {
            head.append((char) c);
        }
        requests.add(head.toString());
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
        int born = era.get();
        inBackground(() -> copy(server, client, born));
        copy(client, server, born);
    }

    private void copy(Socket from, Socket to, int born) throws IOException {
        byte[] buffer = new byte[16384];
        for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
            if (era.get() == born) {
                to.getOutputStream().write(buffer, 0, length);
            }
        }
        to.close();
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void inBackground(Work work) {
        Thread.startVirtualThread(() -> {
            try {
                work.run();
            } catch (IOException _) {
                // One side hung up.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        dropOpenTunnels();
    }

    void dropOpenTunnels() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
