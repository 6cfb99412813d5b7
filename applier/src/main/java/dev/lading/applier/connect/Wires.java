package dev.lading.applier.connect;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The connections to one server. Callers bound their number: each request in flight, and each watch, has one. */
final class Wires implements AutoCloseable {
    private static final Duration CHECKED_AFTER = Duration.ofMillis(500);

    /** Less than load balancers allow. */
    private static final Duration CLOSED_AFTER = Duration.ofSeconds(20);

    private final Route route;
    private final Set<Wire> open = new HashSet<>();
    /** The newest is used first, so that those beyond the need grow old. */
    private final Deque<Idle> idle = new ArrayDeque<>();

    private @Nullable Tls tls;
    private boolean closed;

    private record Idle(Wire wire, long since) {
        boolean longerThan(Duration time) {
            return System.nanoTime() - since > time.toNanos();
        }
    }

    Wires(Route route) {
        this.route = route;
    }

    /** A wire that shows this certificate and may not be open yet. It comes back through keep or discard. */
    Wire take(@Nullable ClientCertificate certificate) throws IOException {
        Tls wanted = tls(certificate);
        for (Idle found; (found = newestIdle()) != null; ) {
            if (found.wire.tls() == wanted && !(found.longerThan(CHECKED_AFTER) && found.wire.isStale())) {
                return found.wire;
            }
            discard(found.wire);
        }
        return fresh(wanted);
    }

    /** After a reply that was read to its end. */
    synchronized void keep(Wire wire) {
        if (wire.isReusable() && !closed) {
            idle.addFirst(new Idle(wire, System.nanoTime()));
        } else {
            discard(wire);
        }
    }

    synchronized void discard(Wire wire) {
        open.remove(wire);
        wire.close();
    }

    /** What has broken one wire has probably broken these too, and each would cost a request to find that out. */
    synchronized void discardIdle() {
        idle.forEach(one -> discard(one.wire));
        idle.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.clear();
        List.copyOf(open).forEach(this::discard);
    }

    private synchronized Tls tls(@Nullable ClientCertificate certificate) {
        if (tls == null || !Objects.equals(tls.certificate(), certificate)) {
            tls = route.tls(certificate);
        }
        return tls;
    }

    private synchronized @Nullable Idle newestIdle() {
        while (!idle.isEmpty() && idle.getLast().longerThan(CLOSED_AFTER)) {
            discard(idle.removeLast().wire);
        }
        return idle.pollFirst();
    }

    private synchronized Wire fresh(Tls wanted) throws IOException {
        if (closed) {
            throw new IOException("the connection is closed");
        }
        Wire wire = new Wire(route, wanted);
        open.add(wire);
        return wire;
    }
}
