package dev.lading.registry.image;

import dev.lading.payload.Json;
import dev.lading.payload.read.Tars;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOSupplier;
import tools.jackson.core.JacksonException;

/** Tells an image on disk from plain manifests. Each method gives the image's payload files, or empty if it is none. */
public final class ImageFiles {
    private ImageFiles() {}

    public static Optional<Map<String, byte[]>> inFolder(Path folder) throws IOException {
        if (!Files.isRegularFile(folder.resolve(LocalImage.LAYOUT_MARKER))) {
            return Optional.empty();
        }
        var layout = new LocalImage(name -> {
            if (!Files.isRegularFile(folder.resolve(name))) {
                throw missing(name);
            }
            return Files.newInputStream(folder.resolve(name));
        });
        return Optional.of(Overlay.files(folder.toString(), layout.layoutLayers()));
    }

    public static Optional<Map<String, byte[]>> inArchive(String origin, IOSupplier<InputStream> archive)
            throws IOException {
        Map<String, byte[]> markers;
        // This pass also holds the archive to the limits, which TarFile below would not.
        try (InputStream content = archive.get()) {
            markers = Tars.read(content, origin, Set.of(LocalImage.LAYOUT_MARKER, LocalImage.DOCKER_MARKER)::contains);
        }
        boolean layout = markers.containsKey(LocalImage.LAYOUT_MARKER);
        if (!layout && !listsLayers(markers.getOrDefault(LocalImage.DOCKER_MARKER, new byte[0]))) {
            return Optional.empty();
        }
        try (InputStream content = archive.get();
                FileChannel scratch = Scratch.open()) {
            Layer.unpack(content).transferTo(Channels.newOutputStream(scratch));
            try (var tar = new TarFile(scratch.position(0))) {
                Map<String, TarArchiveEntry> entries = new HashMap<>();
                tar.getEntries().forEach(entry -> entries.put(FilenameUtils.normalize(entry.getName(), true), entry));
                var image = new LocalImage(name -> tar.getInputStream(find(entries, name)));
                return Optional.of(Overlay.files(origin, layout ? image.layoutLayers() : image.dockerLayers()));
            }
        }
    }

    /** Docker saves a repeated layer as a link to its first copy. */
    private static TarArchiveEntry find(Map<String, TarArchiveEntry> entries, String name) throws IOException {
        TarArchiveEntry entry = entries.get(name);
        if (entry != null && (entry.isSymbolicLink() || entry.isLink())) {
            entry = entries.get(
                    FilenameUtils.normalize((entry.isLink() ? "" : name + "/../") + entry.getLinkName(), true));
        }
        if (entry == null || entry.isSparse()) {
            throw missing(name);
        }
        return entry;
    }

    private static boolean listsLayers(byte[] manifest) {
        try {
            return Json.MAPPER.readTree(manifest).at("/0/Layers").isArray();
        } catch (JacksonException _) {
            return false;
        }
    }

    private static IOException missing(String name) {
        return new IOException("it lacks " + name.replaceAll("\\p{C}", " "));
    }
}
