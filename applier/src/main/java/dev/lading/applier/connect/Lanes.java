package dev.lading.applier.connect;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Spreads requests over as many HTTP clients as they need. A JDK client keeps one HTTP/2 connection, fails a request
 * past the server's stream limit, and never notices that the connection has died; so each client is one lane, with
 * a number of seats, which is given up when it is in doubt.
 */
final class Lanes implements AutoCloseable {
    /** The API server's default limit of streams. */
    private static final int SEATS = 100;

    private static final Duration HANDSHAKE_WAIT = Duration.ofSeconds(1);
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    private final Route route;
    private final List<Lane> lanes = new ArrayList<>();
    private boolean closed;

    private static final class Lane {
        final HttpClient client;
        final @Nullable ClientCertificate certificate;
        final CountDownLatch connected = new CountDownLatch(1);
        int seats = SEATS;
        int taken;
        boolean retired;

        Lane(HttpClient client, @Nullable ClientCertificate certificate) {
            this.client = client;
            this.certificate = certificate;
        }
    }

    Lanes(Route route) {
        this.route = route;
    }

    synchronized Seat take(@Nullable ClientCertificate certificate) throws IOException {
        if (closed) {
            throw new IOException("the connection is closed");
        }
        for (Lane lane : List.copyOf(lanes)) {
            if (!Objects.equals(lane.certificate, certificate)) {
                lane.retired = true;
                dropIfDone(lane);
            } else if (!lane.retired && lane.taken < lane.seats) {
                return new Seat(lane, false);
            }
        }
        lanes.add(new Lane(route.client(certificate), certificate));
        return new Seat(lanes.getLast(), true);
    }

    private void dropIfDone(Lane lane) {
        if (lane.retired && lane.taken == 0) {
            lanes.remove(lane);
            lane.client.shutdownNow();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        lanes.forEach(lane -> lane.client.shutdownNow());
        lanes.clear();
    }

    /** One request's place in a lane, until it is closed. */
    final class Seat implements AutoCloseable {
        private final Lane lane;
        private final boolean first;

        private Seat(Lane lane, boolean first) {
            this.lane = lane;
            this.first = first;
            lane.taken++;
        }

        /** Lets a lane's first request go ahead, or every request that starts with it would shake hands as well. */
        HttpClient client(Duration patience) throws InterruptedException {
            long nanos = Math.min(HANDSHAKE_WAIT.toNanos(), patience.toNanos() / 2);
            if (!first && !lane.connected.await(nanos, TimeUnit.NANOSECONDS)) {
                answered();
            }
            return lane.client;
        }

        void answered() {
            lane.connected.countDown();
        }

        /** The server allows fewer streams than this lane has seats. */
        void overfull() {
            synchronized (Lanes.this) {
                lane.seats = Math.min(lane.seats, lane.taken) - 1;
                lane.retired |= lane.seats <= 0;
            }
        }

        /** After a timeout: sends nothing more this way, and ends the lane's other requests if it proves dead. */
        void suspect() {
            synchronized (Lanes.this) {
                if (!lane.retired && lane.taken > 1) {
                    Thread.startVirtualThread(this::probe);
                }
                lane.retired = true;
            }
        }

        private void probe() {
            try {
                lane.client.send(
                        route.request("/livez/ping").timeout(PROBE_TIMEOUT).build(), BodyHandlers.discarding());
            } catch (IOException | InterruptedException _) {
                lane.client.shutdownNow();
            }
        }

        @Override
        public void close() {
            answered();
            synchronized (Lanes.this) {
                lane.taken--;
                dropIfDone(lane);
            }
        }
    }
}
