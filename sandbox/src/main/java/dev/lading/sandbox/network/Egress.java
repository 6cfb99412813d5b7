package dev.lading.sandbox.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP CONNECT proxy through which the API server makes every call. It connects to loopback only. */
public final class Egress implements AutoCloseable {
    /** Says where a Service is answered, or throws the reason why it is not. */
    public interface Services {
        InetSocketAddress resolve(String clusterIp, int port) throws IOException, InterruptedException;
    }

    private static final Pattern CONNECT = Pattern.compile("CONNECT (\\S+):(\\d{1,5}) HTTP/1\\.[01]");
    private static final Pattern SERVICE_ADDRESS = Pattern.compile("127\\.77\\.\\d+\\.\\d+");

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Services services;

    public Egress(Path socket, Services services) throws IOException {
        this.services = services;
        Files.deleteIfExists(socket);
        listener.bind(UnixDomainSocketAddress.of(socket));
        threads.execute(this::acceptAll);
    }

    private void acceptAll() {
        try {
            while (listener.isOpen()) {
                SocketChannel caller = listener.accept();
                threads.execute(() -> serve(caller));
            }
        } catch (IOException closed) {
            // The sandbox is ending.
        }
    }

    private void serve(SocketChannel caller) {
        try (caller) {
            SocketChannel callee;
            try {
                callee = SocketChannel.open(destination(readRequestLine(caller)));
            } catch (IOException refused) {
                // The API server quotes the status line in its own error.
                reply(caller, "503 " + String.valueOf(refused.getMessage()).replaceAll("\\p{Cntrl}", " "));
                return;
            }
            try (callee) {
                callee.setOption(StandardSocketOptions.TCP_NODELAY, true);
                reply(caller, "200 OK");
                threads.execute(() -> pump(caller, callee));
                pump(callee, caller);
            }
        } catch (IOException | InterruptedException hungUp) {
            // Nobody is left to tell.
        }
    }

    private InetSocketAddress destination(String requestLine) throws IOException, InterruptedException {
        Matcher request = CONNECT.matcher(requestLine);
        if (!request.matches() || Integer.parseInt(request.group(2)) > 65_535) {
            throw new IOException("not a CONNECT request for a host and port");
        }
        String host = request.group(1);
        int port = Integer.parseInt(request.group(2));
        if (SERVICE_ADDRESS.matcher(host).matches()) {
            return services.resolve(host, port);
        }
        if (host.equals("127.0.0.1") || host.equals("localhost")) {
            return new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port);
        }
        throw new IOException("the sandbox connects only to its Services and to 127.0.0.1");
    }

    /** The caller sends nothing past its headers until it is answered, so buffering loses nothing. */
    private static String readRequestLine(SocketChannel caller) throws IOException {
        var reader = new BufferedReader(new InputStreamReader(Channels.newInputStream(caller), US_ASCII));
        String first = reader.readLine();
        String line = first;
        while (line != null && !line.isEmpty()) {
            line = reader.readLine();
        }
        return String.valueOf(first);
    }

    private static void reply(SocketChannel caller, String status) throws IOException {
        caller.write(US_ASCII.encode("HTTP/1.1 " + status + "\r\n\r\n"));
    }

    private static void pump(SocketChannel from, SocketChannel to) {
        try (from;
                to) {
            ByteBuffer buffer = ByteBuffer.allocate(16 * 1024);
            while (from.read(buffer.clear()) >= 0) {
                to.write(buffer.flip());
            }
        } catch (IOException hungUp) {
            // Either side may end a tunnel.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
