package dev.lading.registry.net;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Fails, rather than ends, once more than a limit has been read. */
public final class CappedStream extends ProxyInputStream {
    private final long limit;
    private final String what;
    private long count;

    public CappedStream(InputStream source, long limit, String what) {
        super(source);
        this.limit = limit;
        this.what = what;
    }

    @Override
    protected void afterRead(int length) throws IOException {
        count += Math.max(length, 0);
        if (count > limit) {
            throw new IOException(what + " is over the limit of " + (limit >> 20) + " MiB");
        }
    }
}
