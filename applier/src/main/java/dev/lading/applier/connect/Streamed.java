package dev.lading.applier.connect;

import dev.lading.registry.net.ImpatientStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** A reply that is read as it arrives, such as a watch. Closing it, from any thread, ends a blocked read. */
public final class Streamed implements AutoCloseable {
    private final int status;
    private final InputStream body;

    Streamed(int status, InputStream source, Duration silence, Lanes.Seat seat) {
        this.status = status;
        this.body = new ImpatientStream(source, () -> silence) {
            private final AtomicBoolean seated = new AtomicBoolean(true);

            @Override
            public void close() throws IOException {
                super.close();
                if (seated.getAndSet(false)) {
                    if (timedOut()) {
                        seat.suspect();
                    }
                    seat.close();
                }
            }
        };
    }

    public int status() {
        return status;
    }

    public InputStream body() {
        return body;
    }

    @Override
    public void close() {
        try {
            body.close();
        } catch (IOException _) {
            // Closing only cancels the request; there is nothing to lose.
        }
    }
}
