package dev.lading.applier.connect;

import java.io.InputStream;

/** A reply that is read as it arrives, such as a watch. Closing it, from any thread, ends a blocked read. */
public final class Streamed implements Reply, AutoCloseable {
    private final int status;
    private final InputStream body;
    private final Runnable hangUp;

    Streamed(int status, InputStream body, Runnable hangUp) {
        this.status = status;
        this.body = body;
        this.hangUp = hangUp;
    }

    @Override
    public int status() {
        return status;
    }

    public InputStream body() {
        return body;
    }

    @Override
    public void close() {
        hangUp.run();
    }
}
