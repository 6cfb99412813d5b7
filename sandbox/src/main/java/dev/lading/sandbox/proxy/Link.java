package dev.lading.sandbox.proxy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;

/** One relayed connection. Each direction reads ahead of what it delivers, so its delay costs no throughput. */
final class Link {
    private static final int CHUNK_BYTES = 64 * 1024;
    private static final int CHUNKS_IN_FLIGHT = 1024;

    private final Socket client;
    private final Socket server = new Socket(Proxy.NO_PROXY);
    private final Duration roundTrip;

    /** Bytes on their way; none means the end of the stream. */
    private static final class Chunk {
        final byte[] bytes;
        final long readAt = System.nanoTime();

        Chunk(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    Link(Socket client, Duration roundTrip) {
        this.client = client;
        this.roundTrip = roundTrip;
    }

    int sourcePort() {
        return server.getLocalPort();
    }

    /** Returns when both directions have ended, or one has broken. */
    void carryTo(int serverPort) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            try {
                Thread.sleep(roundTrip); // What TCP's handshake would take.
                server.connect(new InetSocketAddress(Relay.LOOPBACK, serverPort));
                server.setTcpNoDelay(true);
                client.setTcpNoDelay(true);
                pump(threads);
                client.close();
                server.close();
            } catch (IOException | ExecutionException | InterruptedException broken) {
                reset();
                threads.shutdownNow();
            }
        }
    }

    /** Ends both sides with a TCP reset. */
    void reset() {
        for (Socket socket : List.of(client, server)) {
            try (socket) {
                socket.setSoLinger(true, 0);
            } catch (IOException alreadyClosed) {
                // Then there is nothing left to reset.
            }
        }
    }

    private void pump(ExecutorService threads) throws InterruptedException, ExecutionException {
        BlockingQueue<Chunk> up = new LinkedBlockingQueue<>(CHUNKS_IN_FLIGHT);
        BlockingQueue<Chunk> down = new LinkedBlockingQueue<>(CHUNKS_IN_FLIGHT);
        List<Callable<Socket>> jobs = List.of(
                () -> read(client, up),
                () -> deliver(up, server),
                () -> read(server, down),
                () -> deliver(down, client));
        CompletionService<Socket> ended = new ExecutorCompletionService<>(threads);
        jobs.forEach(ended::submit);
        for (int i = 0; i < jobs.size(); i++) {
            ended.take().get();
        }
    }

    private static Socket read(Socket from, BlockingQueue<Chunk> line) throws IOException, InterruptedException {
        byte[] buffer = new byte[CHUNK_BYTES];
        int length;
        do {
            length = from.getInputStream().read(buffer);
            line.put(new Chunk(Arrays.copyOf(buffer, Math.max(length, 0))));
        } while (length > 0);
        return from;
    }

    private Socket deliver(BlockingQueue<Chunk> line, Socket to) throws IOException, InterruptedException {
        long oneWay = roundTrip.toNanos() / 2;
        while (true) {
            Chunk chunk = line.take();
            Thread.sleep(Duration.ofNanos(chunk.readAt + oneWay - System.nanoTime()));
            if (chunk.bytes.length == 0) {
                to.shutdownOutput();
                return to;
            }
            to.getOutputStream().write(chunk.bytes);
        }
    }
}
