package dev.lading.registry.image;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** One layer of an image, fetched and checked against its digest when it is read. */
@FunctionalInterface
public interface Layer {
    /** The most that an image's layers may hold together, packed or unpacked. */
    long IMAGE_BYTES = 4L << 30;

    void read(Reader reader) throws IOException;

    @FunctionalInterface
    interface Reader {
        /** Reads the layer's bytes, and says whether a copy of them may be kept on disk. */
        boolean read(InputStream content) throws IOException;
    }

    /** The tar inside. Goes by content, since media types are often wrong and a docker-save archive has none. */
    static InputStream unpack(InputStream content) throws IOException {
        var buffered = new BufferedInputStream(content, 1 << 16);
        buffered.mark(4);
        byte[] magic = Arrays.copyOf(buffered.readNBytes(4), 4);
        buffered.reset();
        if (Arrays.equals(magic, new byte[] {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd})) {
            return Zstd.unpack(buffered);
        }
        return magic[0] == 0x1f && magic[1] == (byte) 0x8b ? new GZIPInputStream(buffered, 1 << 16) : buffered;
    }
}
