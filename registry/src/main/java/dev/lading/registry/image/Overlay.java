package dev.lading.registry.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lading.payload.Limits;
import dev.lading.payload.Place;
import dev.lading.payload.read.PayloadFiles;
import dev.lading.payload.read.Tars;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * The payload's files as a container would see them, in memory. Layers are read from the top, so that once
 * {@code release-manifests/} has been seen, the operating system underneath is passed over.
 */
public final class Overlay {
    private static final String WHITEOUT = ".wh.";
    private static final String OPAQUE = ".wh..wh..opq";
    private static final String RELEASE = "release-manifests/";
    private static final int TAR_END = 1024;
    /** Also matches a mere reference to a Secret, which only costs a download. */
    private static final Pattern SECRET = Pattern.compile("kind[\"']?\\s*:\\s*[\"']?Secret(List)?\\b");

    private final String origin;
    private final Map<String, byte[]> files = new HashMap<>();
    /** Paths that upper layers replaced or deleted, and, ending in a slash, folders that they emptied. */
    private final Set<String> covered = new HashSet<>();

    private boolean openShift;
    private long unpacked;
    private long held;

    private Overlay(String origin) {
        this.origin = origin;
    }

    public static Map<String, byte[]> files(String origin, List<Layer> layers) throws IOException {
        var overlay = new Overlay(origin);
        for (Layer layer : layers.reversed()) {
            layer.read(overlay::slideUnder);
        }
        return overlay.files;
    }

    private boolean slideUnder(InputStream content) throws IOException {
        // Some builders leave out the blocks that close a tar. The digest has shown that the layer is whole.
        var closed = new SequenceInputStream(
                Layer.unpack(CloseShieldInputStream.wrap(content)), new ByteArrayInputStream(new byte[TAR_END]));
        try (var tar = BoundedInputStream.builder().setInputStream(closed).get()) {
            return take(tar);
        }
    }

    /** Returns whether the layer is free of Secrets. */
    private boolean take(BoundedInputStream tar) {
        List<String> covers = new ArrayList<>();
        Map<String, byte[]> found = Tars.read(tar, origin, name -> {
            hold(name.length());
            covers.add(coveredBy(name));
            return PayloadFiles.wanted(name)
                    && (!openShift || name.startsWith(RELEASE) || name.startsWith("manifests/"));
        });
        unpacked += tar.getCount();
        if (unpacked > Layer.IMAGE_BYTES) {
            throw Limits.exceeded(new Place(origin, 0), "the unpacked image", Layer.IMAGE_BYTES, "bytes");
        }
        found.forEach((name, bytes) -> {
            if (!isCovered(name)) {
                hold(bytes.length);
                files.put(name, bytes);
                openShift |= name.startsWith(RELEASE);
            }
        });
        covered.addAll(covers);
        return found.values().stream()
                .noneMatch(
                        bytes -> SECRET.matcher(new String(bytes, ISO_8859_1)).find());
    }

    private void hold(long bytes) {
        held += bytes;
        if (held > Limits.PAYLOAD_BYTES) {
            throw Limits.exceeded(new Place(origin, 0), "the payload", Limits.PAYLOAD_BYTES, "bytes");
        }
    }

    private static String coveredBy(String entry) {
        String folder = entry.substring(0, entry.lastIndexOf('/') + 1);
        String base = entry.substring(folder.length());
        if (base.equals(OPAQUE)) {
            return folder;
        }
        return base.startsWith(WHITEOUT) ? folder + base.substring(WHITEOUT.length()) : entry;
    }

    private boolean isCovered(String name) {
        int depth = 0;
        for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
            if (++depth > Limits.DEPTH) {
                throw Limits.exceeded(new Place(origin, 0), "a path", Limits.DEPTH, "folders");
            }
            if (covered.contains(name.substring(0, slash)) || covered.contains(name.substring(0, slash + 1))) {
                return true;
            }
        }
        return covered.contains(name) || covered.contains("");
    }
}
