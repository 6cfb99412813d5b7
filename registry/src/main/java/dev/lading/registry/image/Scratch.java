package dev.lading.registry.image;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Room on disk for what may hold Secrets. */
public final class Scratch {
    private Scratch() {}

    /** A file that loses its name at once, so that nothing stays behind however the process ends. */
    public static FileChannel open() throws IOException {
        try {
            return FileChannel.open(
                    Files.createTempFile("lading", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException _) {
            throw new IOException("cannot write to the temporary folder " + System.getProperty("java.io.tmpdir"));
        }
    }
}
