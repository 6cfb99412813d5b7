package dev.lading.registry.net;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** Closes a reply's body when a read waits too long, since the JDK's own timeout ends with the headers. */
final class ImpatientStream extends InputStream {
    private final InputStream source;
    private final Supplier<Duration> patience;
    private volatile boolean timedOut;

    ImpatientStream(InputStream source, Supplier<Duration> patience) {
        this.source = source;
        this.patience = patience;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        CompletableFuture<Boolean> alarm = new CompletableFuture<>();
        var _ = alarm.completeOnTimeout(true, patience.get().toNanos(), TimeUnit.NANOSECONDS)
                .thenAccept(rang -> {
                    if (rang) {
                        timedOut = true;
                        IOUtils.closeQuietly(this);
                    }
                });
        try {
            return source.read(buffer, offset, length);
        } catch (IOException e) {
            throw timedOut ? new HttpTimeoutException("the reply stalled") : e;
        } finally {
            alarm.complete(false);
        }
    }

    @Override
    public int available() throws IOException {
        return source.available();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
