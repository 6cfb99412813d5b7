package dev.lading.registry.image;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A class of its own, so that the native library is loaded only for a layer that needs it. */
final class Zstd {
    private Zstd() {}

    static InputStream unpack(InputStream packed) throws IOException {
        try {
            return new BufferedInputStream(new ZstdInputStream(packed), 1 << 16);
        } catch (LinkageError _) {
            throw new IOException("a layer is in zstd, whose library cannot be loaded from the temporary folder "
                    + System.getProperty("java.io.tmpdir"));
        }
    }
}
