package dev.lading.registry;

import dev.lading.payload.Finding;
import dev.lading.payload.Limits;
import dev.lading.payload.Payload;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import dev.lading.registry.image.ImageFiles;
import dev.lading.registry.image.ImageRef;
import dev.lading.registry.image.Scratch;
import dev.lading.registry.net.CappedStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Opens a payload from a directory, a file, {@code -}, a tar, an OCI layout, an image tar or {@code oci://REF}. It
 * throws {@link RetrievalException}, {@link VerificationException} or {@link PayloadException}, by the step that failed.
 */
public final class Sources {
    private static final String STDIN = "<stdin>";

    private Sources() {}

    public static Loaded open(String location, SourceOptions options) {
        return open(location, options, System.in);
    }

    public static Loaded open(String location, SourceOptions options, InputStream stdin) {
        if (location.startsWith(ImageRef.SCHEME)) {
            return Releases.pull(location, options);
        }
        if (!options.keys().isEmpty()) {
            throw new VerificationException(location, "", "only an oci:// release has signatures");
        }
        try {
            Payload payload = location.equals("-") ? stream(stdin, options.read()) : path(location, options.read());
            return new Loaded(payload, "", false);
        } catch (IOException e) {
            throw unusable(location, "cannot be read: " + e.getMessage());
        }
    }

    static PayloadException unusable(String location, String why) {
        return new PayloadException(Finding.error("unreadable", new Place(location, 0), "", why, ""));
    }

    private static Payload path(String location, ReadOptions options) throws IOException {
        if (location.isEmpty() || location.contains("\0") || location.matches("\\w+://.*")) {
            throw unusable("the payload's location", "must be a path, - or oci://HOST/NAME:TAG");
        }
        Path path = Path.of(location);
        Optional<Map<String, byte[]>> image = Optional.empty();
        if (Files.isDirectory(path)) {
            image = ImageFiles.inFolder(path);
        } else if (Files.isRegularFile(path) && Files.isReadable(path)) {
            try (InputStream content = new BufferedInputStream(Files.newInputStream(path))) {
                if (PayloadReader.isArchive(content)) {
                    image = ImageFiles.inArchive(location, () -> Files.newInputStream(path));
                }
            }
        }
        return image.isPresent()
                ? PayloadReader.read(location, image.get(), options)
                : PayloadReader.read(path, options);
    }

    private static Payload stream(InputStream source, ReadOptions options) throws IOException {
        InputStream content = new BufferedInputStream(source);
        if (!PayloadReader.isArchive(content)) {
            return PayloadReader.read(content, options);
        }
        try (FileChannel scratch = Scratch.open()) {
            new CappedStream(content, Limits.ARCHIVE_BYTES, "the archive")
                    .transferTo(Channels.newOutputStream(scratch));
            IOSupplier<InputStream> archive =
                    () -> CloseShieldInputStream.wrap(Channels.newInputStream(scratch.position(0)));
            var image = ImageFiles.inArchive(STDIN, archive);
            return image.isPresent()
                    ? PayloadReader.read(STDIN, image.get(), options)
                    : PayloadReader.read(archive.get(), options);
        }
    }
}
