package dev.lading.applier.connect;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A reply that is read as it arrives, such as a watch. Closing it, from any thread, ends a blocked read. */
public final class Streamed implements AutoCloseable {
    private final int status;
    private final InputStream source;
    private final Duration silence;
    private final Lanes.Seat seat;
    private final InputStream body = new Body();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean timedOut;

    Streamed(int status, InputStream source, Duration silence, Lanes.Seat seat) {
        this.status = status;
        this.source = source;
        this.silence = silence;
        this.seat = seat;
    }

    public int status() {
        return status;
    }

    public InputStream body() {
        return body;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            try {
                source.close();
            } catch (IOException _) {
                // Closing only cancels the request; there is nothing to lose.
            } finally {
                seat.close();
            }
        }
    }

    private final class Body extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            CompletableFuture<Boolean> alarm = new CompletableFuture<>();
            var _ = alarm.completeOnTimeout(true, silence.toNanos(), TimeUnit.NANOSECONDS)
                    .thenAccept(rang -> {
                        if (rang) {
                            timedOut = true;
                            seat.suspect();
                            close();
                        }
                    });
            try {
                return source.read(buffer, offset, length);
            } catch (IOException e) {
                throw timedOut ? new HttpTimeoutException("the stream was silent for too long") : e;
            } finally {
                alarm.complete(false);
            }
        }

        @Override
        public int available() throws IOException {
            return source.available();
        }

        @Override
        public void close() {
            Streamed.this.close();
        }
    }
}
